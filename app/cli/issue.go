package cli

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"nextact/pipeline/config"
	"nextact/pipeline/criteria"
)

// maxIssueBytes holds the longest issue that GitHub takes: 65,536 characters of four bytes.
const maxIssueBytes = 256 << 10

var firstHeading = regexp.MustCompile(`^\s*#[ \t\x{3000}]+([^\r\n]+)`)

// issueFile is an issue that someone saved as Markdown.
type issueFile struct {
	name, body string
}

func readIssue(path string) (issueFile, error) {
	file, err := os.Open(path)
	if err != nil {
		return issueFile{}, usageError{err}
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	body, err := io.ReadAll(io.LimitReader(decoded, maxIssueBytes+1))
	if err != nil {
		return issueFile{}, usageError{err}
	}
	if len(body) > maxIssueBytes {
		return issueFile{}, usagef("%s is larger than the limit of %d KB", path, maxIssueBytes>>10)
	}
	return issueFile{name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), body: string(body)}, nil
}

// title is the file's opening heading, unless that heads the criteria, or else the file's name.
func (i issueFile) title(settings config.Config) string {
	heading := firstHeading.FindStringSubmatch(i.body)
	if heading == nil || criteria.Read(heading[0], settings.Criteria.Headings).Gap != criteria.NoHeading {
		return i.name
	}
	return strings.TrimSpace(heading[1])
}
