package criteria

import "strings"

// A step is the part that a line plays in a Given/When/Then scenario.
type step int

const (
	noStep step = iota
	titleStep
	givenStep
	whenStep
	thenStep
	andStep
)

// stepKeywords holds regular expressions over folded text. Keywords of
// languages without spaces need a space or a colon after them too.
var stepKeywords = [...]string{
	titleStep: `scenario outline|scenario|szenario|escenario|cenario|シナリオ|场景|場景|시나리오`,
	givenStep: `given|angenommen|gegeben sei|dad[oa]s?|etant donnee?s?|soit|前提条件|前提|假如|假设|给定|조건|먼저`,
	whenStep:  `when|wenn|cuando|quando|quand|lorsque|もし|操作|当|當|만약|만일`,
	thenStep:  `then|dann|entonces|entao|alors|ならば|期待結果|結果|那么|那麼|그러면`,
	andStep:   `and|but|examples|und|aber|y|pero|e|mas|et|mais|かつ|しかし|而且|并且|但是|그리고|하지만`,
}

// criterionWords may be numbered, as in "Criterion 2".
const criterionWords = `ac|criterion|criteria|requirement|req|kriterium|criterio|critere|条件|基準|要件|标准|조건|기준`

var (
	stepStart   = pattern(`^[^\pL\pN]*(?:(` + strings.Join(stepKeywords[titleStep:], ")|(") + `))(?:[\s:,*_】\]\d]|$)`)
	laterThen   = pattern(`[\s,*_](?:` + stepKeywords[thenStep] + `)[\s:,*_]`)
	numbered    = pattern(`^[^\pL\pN]*(?:` + criterionWords + `)[ #_-]*\d+(?:\.\d+)*[*_]*(?:\s*[-:.)–—】\]]|$)`)
	numberedAC  = pattern(`^[^\pL\pN]*ac[ #_-]*\d{1,2}[*_]*\s*[:.)–—]\D`)
	featureLine = pattern(`^(?:Feature|Background|Rule|機能):`, `^@[\w-]+(?: +@[\w-]+)*$`, `^#`)
)

func stepOf(text string) step {
	match := stepStart().FindStringSubmatch(fold(text))
	for s := titleStep; int(s) < len(match); s++ {
		if match[s] != "" {
			return s
		}
	}
	return noStep
}

// startsCriterion reports whether a line starts with a label such as
// "Scenario:" or "AC 2:", which makes it a criterion and not a new section.
func startsCriterion(text string) bool {
	return stepOf(text) == titleStep || numbered().MatchString(fold(text))
}
