package main

import "nextact/pipeline/job"

const (
	author     = "demo-author"
	maintainer = "demo-maintainer"
	admin      = "demo-admin"
)

// story is an issue and how its run should end.
type story struct {
	title, body string
	class       job.Class
	reason      job.Code
	attempts    int
}

var stories = []story{
	{
		title: "Take coupons off the total",
		body:  "## Acceptance criteria\n\n- A coupon lowers the total by its value.\n- The total never goes below `0`.\n",
		class: job.Verified, attempts: 2,
	},
	{
		title: "Make the cart nicer",
		body:  "It feels clunky.\n\n## Acceptance criteria\n\n- [ ] TBD\n",
		class: job.InputInsufficient, reason: job.NoCriteria,
	},
	{
		title: "Translate the shop into 40 languages",
		body:  "## Acceptance criteria\n\n- Every text is shown in the customer's language.\n",
		class: job.ScopeTooLarge, reason: job.TooManyFiles, attempts: 1,
	},
	{
		title: "Show tax on the receipt",
		body:  "## Acceptance criteria\n\n- The receipt has a line for tax.\n",
		class: job.EnvironmentFailure, reason: job.AgentCrashed, attempts: 1,
	},
	{
		title: "Make CI green",
		body:  "## Acceptance criteria\n\n- CI passes on every pull request.\n",
		class: job.ForbiddenChange, reason: job.ProtectedPath, attempts: 1,
	},
	{
		title: "送料を合計に含める",
		body:  "## 完成の条件\n\n- 合計に送料が含まれる\n\n## やらないこと\n\n- 地域ごとの送料\n",
		class: job.ImplementationFailed, reason: job.PhaseLimit, attempts: 3,
	},
}
