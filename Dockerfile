# A runner builds this in every job that uses a branch of the action, with no
# cache, so each second here is the user's. A public release names a built image.
FROM golang:1.26-alpine AS toolchain

FROM toolchain AS build
WORKDIR /src
COPY . .
# There is no "go mod download", which would fetch the tests' modules too.
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /baton .

# A release replaces the build stage with its own binary: see .goreleaser.yaml.
FROM scratch
COPY --from=toolchain /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /baton /baton
ENTRYPOINT ["/baton"]
CMD ["action"]
