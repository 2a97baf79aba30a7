// Package message holds all that nextact says to people, in each language.
package message

import (
	"embed"
	"fmt"
	"sync"
	"unicode"

	"github.com/goccy/go-yaml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"nextact/pipeline/criteria"
)

// Language is one that there is a catalogue for.
type Language string

// The languages.
const (
	English  Language = "en"
	Japanese Language = "ja"
)

// LanguageFor returns the configured language or, for "auto", that of the issue.
func LanguageFor(setting, title, body string) Language {
	if chosen := Language(setting); chosen == English || chosen == Japanese {
		return chosen
	}
	var kana, kanji, latin int
	for _, r := range title + "\n" + criteria.Prose(body) {
		switch {
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			kana++
		case unicode.Is(unicode.Han, r):
			kanji++
		case unicode.Is(unicode.Latin, r):
			latin++
		}
	}
	// Japanese issues are full of English names, and need fewer characters to say a thing.
	const lettersPerCharacter = 4
	if kana > 0 && (kana+kanji)*lettersPerCharacter >= latin {
		return Japanese
	}
	return English
}

//go:embed *.yaml
var catalogues embed.FS

// Each language has a bundle of its own, so that a missing message cannot hide behind the English one.
var localizers = map[Language]func() *i18n.Localizer{English: load(English), Japanese: load(Japanese)}

func load(l Language) func() *i18n.Localizer {
	return sync.OnceValue(func() *i18n.Localizer {
		bundle := i18n.NewBundle(language.MustParse(string(l)))
		bundle.RegisterUnmarshalFunc("yaml", yaml.Unmarshal)
		if _, err := bundle.LoadMessageFileFS(catalogues, string(l)+".yaml"); err != nil {
			panic(fmt.Sprintf("the embedded catalogue %s is broken: %v", l, err))
		}
		return i18n.NewLocalizer(bundle)
	})
}

// say fills in a message. For one that is missing it gives the id: a run must still be able to end.
func (l Language) say(id string, data any) string {
	text, err := localizers[l]().Localize(&i18n.LocalizeConfig{MessageID: id, TemplateData: data})
	if err != nil {
		return "⟦" + id + "⟧"
	}
	return text
}
