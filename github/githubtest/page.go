package githubtest

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

const (
	defaultPageSize = 30
	maxPageSize     = 100
)

// pageReply answers with the page of items that the call asks for.
func pageReply[T any](c *call, items []T, render func(T) object) *reply {
	size := min(c.positiveQuery("per_page", defaultPageSize), maxPageSize)
	last := max((len(items)+size-1)/size, 1)
	page := min(c.positiveQuery("page", 1), last+1)
	start, end := min((page-1)*size, len(items)), min(page*size, len(items))
	answer := jsonReply(http.StatusOK, renderAll(items[start:end], render))

	var links []string
	if page < last {
		links = append(links, c.pageLink("next", page+1), c.pageLink("last", last))
	}
	if page > 1 {
		links = append(links, c.pageLink("prev", page-1), c.pageLink("first", 1))
	}
	if links != nil {
		answer.header.Set("Link", strings.Join(links, ", "))
	}
	return answer
}

func (c *call) pageLink(relation string, page int) string {
	query := c.URL.Query()
	query.Set("page", strconv.Itoa(page))
	return fmt.Sprintf("<%s>; rel=%q", c.urlByRepoID(query.Encode()), relation)
}

// positiveQuery ignores a nonsensical value, as GitHub does.
func (c *call) positiveQuery(name string, fallback int) int {
	if n, err := strconv.Atoi(c.URL.Query().Get(name)); err == nil && n > 0 {
		return n
	}
	return fallback
}
