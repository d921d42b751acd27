name: Release
# Started by hand and not by a tag, because the tag is made last: its action.yml
# names the image by a digest that exists only once the image is published.
on:
  workflow_dispatch:
    inputs:
      version:
        description: Such as v1.2.3 or v1.3.0-rc.1
        required: true

permissions: {}

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    concurrency: release
    permissions:
      contents: write
      packages: write
    env:
      VERSION: ${{ inputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Check the version
        run: |
          if [[ ! $VERSION =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]]; then
            echo "::error::Write the version as v1.2.3 or v1.3.0-rc.1"
            exit 1
          fi
          git tag "$VERSION" # for GoReleaser, and it fails if the version exists
      - uses: actions/setup-go@v7
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - run: go test ./...
      - name: Log in to the container registry
        env:
          TOKEN: ${{ github.token }}
        run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      - name: Build the archives and publish the images
        uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release --clean
        env:
          GORELEASER_CURRENT_TAG: ${{ inputs.version }}
      - name: Tag the release
        run: |
          # A runner pulls an action's image with no login, so a private copy's tag keeps the Dockerfile.
          if [[ $PRIVATE == true ]]; then
            .ci/tag-release "$VERSION" Dockerfile
            exit
          fi
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          digest=$(docker buildx imagetools inspect "$image:$VERSION" --format '{{json .Manifest}}' | jq -r .digest)
          # As users will: with no login. No tag may name an image that they cannot run.
          docker logout ghcr.io
          if ! docker run --rm --pull always "$image@$digest" version; then
            echo "::error::$image does not run without a login. Make the package public, then run this workflow again"
            exit 1
          fi
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          .ci/tag-release "$VERSION" "$image@$digest"
        env:
          PRIVATE: ${{ github.event.repository.private }}
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$VERSION" --verify-tag --generate-notes --prerelease=${{ contains(inputs.version, '-') }}
          dist/*.tar.gz dist/*.zip dist/checksums.txt
