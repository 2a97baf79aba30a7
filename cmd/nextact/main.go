// Command nextact is the service, its runner and its command line.
package main

import (
	"os"

	"nextact/app/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
