# Each target first installs what it is missing. docs/development.md describes them.

export PATH := $(PATH):$(HOME)/.cargo/bin:/usr/sbin
CLAUDE_VERSIONS := 2.1.303 2.1.358
NEWEST_CLAUDE := $(lastword $(CLAUDE_VERSIONS))
AGENT_SDK := 0.3.358
CLEAN := scripts/without-credentials
# Many tests wait for another program, so more of them run at once than there are cores.
export RUST_TEST_THREADS ?= $(shell echo $$(($$(getconf _NPROCESSORS_ONLN) + 2)))

.PHONY: run build lint check check-platforms test test-gateways test-hosts tour soak fuzz types package bench bench-limits build-tools test-tools

# The pinned Claude Code comes last on the PATH: it serves only a machine that has none.
run: build
	scripts/pinned-claude $(NEWEST_CLAUDE)
	PATH="$$PATH:$(CURDIR)/.cache/claude/$(NEWEST_CLAUDE)" target/release/holdpoint

build: build-tools
	cargo build --locked --release

lint: test-tools types
	cargo fmt --all --check
	rustfmt --check fuzz/targets/*.rs
	npx prettier --check --cache --cache-location target/lint/prettier --log-level warn .
	npx eslint --cache --cache-location target/lint/eslint --max-warnings 0 .
	npx tsc --incremental --tsBuildInfoFile target/lint/tsc
	cargo clippy --locked --workspace --all-targets -- -D warnings

# What needs neither a window nor a session of the real Claude Code.
check: lint
	$(CLEAN) cargo test --locked --workspace --lib
	$(CLEAN) npx vitest run --project ui

check-platforms: types
	@scripts/setup platforms
	scripts/check-platforms

test: lint
	$(CLEAN) cargo test --locked --workspace
	cargo build --locked --workspace --bins --examples
	$(CLEAN) npx vitest run

# Holdpoint against the real outside services: LiteLLM, Portkey, Claude Code's own gateway, sshd and Prometheus.
test-gateways: test-tools
	@scripts/setup gateways
	@scripts/pinned-gateways
	cargo build --locked --workspace --bins --examples
	$(CLEAN) npx vitest run --config tests/gateways/vitest.config.js

# Holdpoint with other makers' programs, unchanged: those that host Claude Code, and the current gh and glab.
test-hosts: test-tools
	@scripts/pinned-hosts
	@scripts/pinned-forges
	cargo build --locked --workspace --bins --examples
	$(CLEAN) npx vitest run --config tests/hosts/vitest.config.js

# Every screen in both languages and themes, narrow and wide. It renews docs/images.
tour: test-tools
	cargo build --locked --workspace --bins --examples
	$(CLEAN) npx vitest run --config tests/tour/vitest.config.js
	mogrify -strip -colors 256 docs/images/*.png

package: build
	packaging/tar
	if [ "$$(uname)" = Linux ]; then packaging/deb; else packaging/bundle; fi

# The examples are built without `--workspace`, where the tests' dependencies would change the release build's features.
bench: test-tools
	cargo build --locked --release --workspace
	cargo build --locked --release --examples
	HOLDPOINT_TEST_BUILD=release node bench/run.js $(BENCH)

bench-limits: test-tools
	cargo build --locked --release --workspace
	HOLDPOINT_TEST_BUILD=release node bench/limits.js

# Every test with every route, date and version, and with 200 seeds where it takes seeds.
soak: test-tools
	$(CLEAN) env HOLDPOINT_WHOLE_MATRIX=1 HOLDPOINT_SEEDS=1-200 cargo test --locked --workspace
	cargo build --locked --workspace --bins --examples
	$(CLEAN) env HOLDPOINT_WHOLE_MATRIX=1 HOLDPOINT_SEEDS=1-200 npx vitest run

fuzz: build-tools
	scripts/fuzz 180

# The UI's types, generated from the core's.
types: build-tools
	cargo build --locked --workspace --example typescript
	target/debug/examples/typescript | scripts/write-if-changed ui/src/backend/protocol.ts

build-tools:
	@scripts/setup build

test-tools:
	@scripts/setup test
	@scripts/pinned-claude $(CLAUDE_VERSIONS)
	@scripts/pinned-sdk $(AGENT_SDK)
