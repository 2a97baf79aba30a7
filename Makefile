.PHONY: build demo test lint generate bench

build:
	go build -o bin/nextact ./cmd/nextact

# ONCE=1 exits after the six issues, with 0 only if all ended as they should.
# OPENAPI=file checks the stand-in GitHub's traffic against that description.
demo: build
	@scripts/install postgres
	go build -o bin/demo ./cmd/demo
	@bin/demo $(if $(ONCE),-once) $(if $(OPENAPI),-openapi $(OPENAPI))

# TESTFLAGS=-race adds the race detector. The story tests build the binary themselves,
# which Go's test cache cannot see, hence -count=1.
test:
	@scripts/install postgres claude
	go test -count=1 $(TESTFLAGS) ./...

lint:
	@scripts/install golangci-lint
	go vet ./...
	.tools/golangci-lint run ./...

generate:
	@scripts/install cc sqlc
	.tools/sqlc generate --file storage/sqlc.yaml

bench:
	@scripts/install postgres
	go test -run '^$$' -bench . -benchtime 20x ./app/scenario
