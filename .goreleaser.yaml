# The release workflow runs this. docs/releasing.md says how to try it.
version: 2
project_name: baton

env:
  - IMAGE=ghcr.io/{{ envOrDefault "GITHUB_REPOSITORY" "OWNER/baton" | tolower }}

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/baton-action/baton/internal/cli.release=v{{ .Version }}
      - -X github.com/baton-action/baton/internal/cli.releaseRepository={{ envOrDefault "GITHUB_REPOSITORY" "OWNER/baton" }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md]

checksum:
  name_template: checksums.txt

# The Dockerfile's build stage is replaced by the folder that holds the binary
# built above, so nothing is compiled twice and arm64 needs no emulator.
dockers:
  - goarch: amd64
    use: buildx
    image_templates: ["{{ .Env.IMAGE }}:v{{ .Version }}-amd64"]
    build_flag_templates:
      - --platform=linux/amd64
      - --build-context=build=.
      - --provenance=false
      - --label=org.opencontainers.image.source={{ .GitURL }}
  - goarch: arm64
    use: buildx
    image_templates: ["{{ .Env.IMAGE }}:v{{ .Version }}-arm64"]
    build_flag_templates:
      - --platform=linux/arm64
      - --build-context=build=.
      - --provenance=false
      - --label=org.opencontainers.image.source={{ .GitURL }}

docker_manifests:
  - name_template: "{{ .Env.IMAGE }}:v{{ .Version }}"
    image_templates:
      - "{{ .Env.IMAGE }}:v{{ .Version }}-amd64"
      - "{{ .Env.IMAGE }}:v{{ .Version }}-arm64"

# The tag must name the image's digest, which is known only after this has run.
# So the workflow makes the tag and the GitHub release.
release:
  disable: true
changelog:
  disable: true
