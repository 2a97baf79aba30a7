package message

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"nextact/pipeline/config"
	"nextact/pipeline/job"
)

// Audience is who reads about a run. A login that is not known is empty.
type Audience struct {
	Language Language
	// Label starts a new run.
	Label                    string
	Author, Requester, Admin string
}

// facts are a cause's facts, made safe to put into a sentence.
type facts struct {
	Phase, Names, Sign string
	Count, Limit, Exit int
	// More counts the names that are not listed.
	More               int
	Duration           string
	CostUSD, LimitUSD  string
	Line               int
	Problem, Config    string
	Label              string
	Attempts           int
	Time, Tree, Result string
}

func factsOf(outcome job.Outcome, label string) facts {
	cause, evidence := outcome.Cause, outcome.Evidence
	f := facts{
		Names: codeList(cause.Names), Sign: cause.Sign, Count: cause.Count, Limit: cause.Limit, Exit: cause.Exit,
		More: max(0, cause.Count-len(cause.Names)), Duration: duration(cause.Duration),
		CostUSD: dollars(evidence.CostUSD), LimitUSD: dollars(cause.LimitUSD),
		Config: code(config.Path), Label: code(label), Attempts: evidence.Attempts, Time: duration(evidence.Time),
	}
	if cause.Phase != "" {
		f.Phase = code(cause.Phase)
	}
	if cause.Problem != nil {
		f.Line, f.Problem = cause.Problem.Line, code(cause.Problem.Text)
	}
	if outcome.Change != nil {
		f.Tree = code(string(outcome.Change.Tree))
	}
	return f
}

// Where says where a verified change can be found.
type Where struct {
	PullRequest int
	Branch      string
}

// Ending is the comment that says how a run ended and who acts next.
func (a Audience) Ending(outcome job.Outcome, where Where) string {
	say, f := a.Language.say, factsOf(outcome, a.Label)
	if f.Result = code(where.Branch); where.PullRequest != 0 {
		f.Result = "#" + strconv.Itoa(where.PullRequest)
	}
	cause := "cause." + cmp.Or(string(outcome.Cause.Code), "verified")

	parts := []string{
		fmt.Sprintf("### %s (%s)", say("class."+string(outcome.Class), nil), code(string(outcome.Class))),
		say("ending.who", a.who(outcome.Actor())),
		say("ending.what", say(cause+".what", f)),
	}
	if outcome.Cause.Output != "" {
		parts = append(parts, block(outcome.Cause.Output))
	}
	if outcome.Class == job.EnvironmentFailure {
		parts = append(parts, say("ending.request_is_fine", nil))
	}
	next := say(cause+".next", f)
	if outcome.Class != job.Verified && outcome.Class != job.Cancelled {
		next = say("ending.then_again", map[string]string{"Next": next, "Label": f.Label})
	}
	parts = append(parts, say("ending.next", next))
	if outcome.Cause.Code == job.NoCriteria {
		parts = append(parts, "```markdown\n"+say("ending.example", nil)+"\n```")
	}
	parts = a.withDiagnosis(parts, outcome)
	footer := say("ending.figures", f)
	if outcome.Cause.Code != "" {
		footer = say("ending.reason", code(string(outcome.Cause.Code))) + " · " + footer
	}
	return strings.Join(append(parts, "<sub>"+footer+"</sub>"), "\n\n") + "\n"
}

// withDiagnosis adds the agent's sentence, if it gave one, in a form that can do nothing.
func (a Audience) withDiagnosis(parts []string, outcome job.Outcome) []string {
	if diagnosis := oneLine(outcome.Evidence.Diagnosis); diagnosis != "" {
		return append(parts, a.Language.say("ending.diagnosis", code(inert(diagnosis))))
	}
	return parts
}

// who names the actor, and mentions the one person who should be notified.
func (a Audience) who(actor job.Actor) string {
	role := a.Language.say("actor."+cmp.Or(string(actor), "nobody"), nil)
	login := map[job.Actor]string{job.Author: a.Author, job.Admin: a.Admin}[actor]
	wording := "ending.person"
	switch {
	case actor == job.Nobody || cmp.Or(login, a.Requester) == "":
		return role
	case actor == job.Admin && login == "":
		wording = "ending.messenger"
	}
	return a.Language.say(wording, map[string]string{"Mention": "@" + cmp.Or(login, a.Requester), "Role": role})
}

func dollars(amount float64) string { return fmt.Sprintf("$%.2f", amount) }

// duration gives the two largest units: 1h 5m, 3m 20s, 4.2s, 35ms.
func duration(d time.Duration) string {
	switch {
	case d >= time.Hour:
		return strings.TrimSuffix(fmt.Sprintf("%dh %dm", int(d.Hours()), int(d.Minutes())%60), " 0m")
	case d >= time.Minute:
		return strings.TrimSuffix(fmt.Sprintf("%dm %ds", int(d.Minutes()), int(d.Seconds())%60), " 0s")
	case d >= time.Second:
		return d.Round(100 * time.Millisecond).String()
	default:
		return d.Round(time.Millisecond).String()
	}
}
