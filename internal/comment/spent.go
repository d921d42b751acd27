package comment

// Spent is what some runs of the agent cost together.
type Spent struct {
	Runs int     `json:"runs,omitempty"`
	USD  float64 `json:"usd,omitempty"`
	// Tokens counts only the runs whose price is not known, and Unknown the runs with neither figure.
	Tokens  int `json:"tokens,omitempty"`
	Unknown int `json:"unknown,omitempty"`
}

// Plus returns the sum.
func (s Spent) Plus(more Spent) Spent {
	return Spent{Runs: s.Runs + more.Runs, USD: s.USD + more.USD, Tokens: s.Tokens + more.Tokens, Unknown: s.Unknown + more.Unknown}
}

// Spent returns the cost of the report's run. The agent could have written the figures, so
// they are bounded to keep any sum of them finite.
func (report *Report) Spent() Spent {
	const maxUSD, maxTokens = 1e6, 1e9
	switch cost := report.Cost; {
	case report.Stop == StoppedUnstarted:
		return Spent{}
	case cost.USD > 0:
		return Spent{Runs: 1, USD: min(cost.USD, maxUSD)}
	case cost.Tokens > 0:
		return Spent{Runs: 1, Tokens: min(cost.Tokens, maxTokens)}
	}
	return Spent{Runs: 1, Unknown: 1}
}
