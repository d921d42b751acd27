# A runner builds this in every job that uses a branch of the action, with no
# cache, so each second here is the user's. A release tag names a built image.
FROM golang:1.26-alpine AS toolchain

FROM toolchain AS build
WORKDIR /src
COPY . .
# There is no "go mod download", which would fetch the tests' modules too. The
# flags leave out debug information, padding and HTTP/2, of no use to a few
# requests in a row. Keep them in step with .goreleaser.yaml.
RUN CGO_ENABLED=0 go build -trimpath -buildvcs=false -tags=nethttpomithttp2 -gcflags=all=-dwarf=false -ldflags='-s -w -funcalign=16' -o /baton .

# A release replaces the build stage with its own binary: see .goreleaser.yaml.
FROM scratch
COPY --from=toolchain /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /baton /baton
ENTRYPOINT ["/baton"]
CMD ["action"]
