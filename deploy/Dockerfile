# One image for all five processes. The default target builds it from source:
#   docker build -f deploy/Dockerfile -t pinwheel .
# The classic builder builds every stage above its target, so the quick `prebuilt` stage comes first.

FROM debian:bookworm-slim AS base
# Certificates for S3 over HTTPS, and a software Vulkan driver for thumbnails and captures.
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates libvulkan1 mesa-vulkan-drivers \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 --no-create-home pinwheel && install -d -o pinwheel -g pinwheel /data
USER 10001
# Without the second, Mesa writes a complaint among the log lines.
ENV PINWHEEL_DATA=/data XDG_RUNTIME_DIR=/tmp
ENTRYPOINT ["pinwheel"]

# For tests: the build context is a folder that holds nothing but the executable.
FROM base AS prebuilt
COPY . /usr/local/bin/

FROM rust:1.96-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /src
COPY . .
RUN cargo build --release --locked --package pinwheel \
 && mv target/release/pinwheel /pinwheel \
 && rm -rf target "$CARGO_HOME/registry"

FROM base AS release
COPY --from=build /pinwheel /usr/local/bin/
