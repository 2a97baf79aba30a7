package pipeline

import (
	"nextact/pipeline/config"
	"nextact/pipeline/criteria"
	"nextact/pipeline/job"
)

// Gate reads an issue into a brief. The cause is set if the issue has no completion criteria.
func Gate(title, body string, settings config.Config) (job.Brief, *job.Cause) {
	reading := criteria.Read(body, settings.Criteria.Headings)
	brief := job.Brief{Title: title, Body: criteria.Visible(body), Criteria: reading.Criteria, NonGoals: reading.NonGoals}
	if len(reading.Criteria) == 0 {
		return brief, &job.Cause{Code: job.NoCriteria, Sign: string(reading.Gap)}
	}
	return brief, nil
}

// NewSpec returns the request to implement a brief on top of a commit, under that commit's configuration.
func NewSpec(brief job.Brief, commit job.Commit, settings config.Config) job.Spec {
	return job.Spec{
		Kind: job.Implement, Brief: brief, Policy: commit, Base: commit, Start: commit,
		Budget: job.Budget{Limits: settings.JobLimits()},
	}
}
