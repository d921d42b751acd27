package mcpserver

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/baton-action/baton/internal/lists"
	"github.com/baton-action/baton/internal/orchestrate"
	"github.com/baton-action/baton/internal/shorten"
	"github.com/baton-action/baton/internal/window"
)

var optimizeContextTool = tool{
	name:        "optimize_context",
	description: "Fit a JSON object into maxTokens, keeping priorityKeys first.",
	details: "`tokensUsed` counts the returned `context` as compact JSON. `compressionRatio` is the share of tokens removed. In `collapsedKeys`, " +
		"repeated lines only became one line and a count.",
	effect:  reads,
	handler: handle(optimizeContext),
}

// These bound the names of a context's top-level keys together, since the reply has to name
// each one that it removes.
const (
	MaxContextKeyChars  = 30_000
	MaxContextKeyTokens = 15_000
)

type optimizeContextInput struct {
	Context      map[string]any `json:"context"`
	MaxTokens    int            `json:"maxTokens" min:"1"`
	PriorityKeys []string       `json:"priorityKeys,omitempty"`
}

type optimizeContextOutput struct {
	Context          map[string]any `json:"context"`
	TokensUsed       int            `json:"tokensUsed"`
	RemovedKeys      []string       `json:"removedKeys"`
	TruncatedKeys    []string       `json:"truncatedKeys"`
	CollapsedKeys    []string       `json:"collapsedKeys,omitempty"`
	CompressionRatio float64        `json:"compressionRatio"`
	Note             string         `json:"note,omitempty"`
}

func optimizeContext(_ context.Context, _ *orchestrate.Session, in optimizeContextInput) (out optimizeContextOutput, err error) {
	keys := window.JSON(slices.Collect(maps.Keys(in.Context)))
	if limit := (size{MaxContextKeyChars, MaxContextKeyTokens}); !limit.fits(keys) {
		return out, fmt.Errorf("the names of a context's keys are limited to %v in all: group them under fewer keys", limit)
	}
	budget := window.Budget{Tokens: in.MaxTokens, Chars: pageChars - shorten.UTF16Len(keys), Priority: in.PriorityKeys}
	if out, err = optimizeTo(in.Context, budget); err == nil && !replySize.fits(window.JSON(out)) {
		budget.Tokens = min(in.MaxTokens, pageTokens-window.CountInParts(keys)) * 97 / 100 // The reply is counted in parts, which gives a little more.
		out, err = optimizeTo(in.Context, budget)
		out.Note = overReplyNote()
		return out, err
	}
	if err != nil || out.lost(nil) == 0 {
		return out, err
	}
	// Something has to go anyway, so make room for the report too, unless that
	// costs half the budget or another priority key.
	for tighter, tries := out, 4; ; tries-- {
		over := window.Count(window.JSON(tighter)) - in.MaxTokens
		if over <= 0 {
			return tighter, nil
		}
		if budget.Tokens = tighter.TokensUsed - over; budget.Tokens <= in.MaxTokens/2 || tries == 0 {
			return out, nil
		}
		if tighter, err = optimizeTo(in.Context, budget); err != nil || len(in.PriorityKeys) > 0 && tighter.lost(in.PriorityKeys) > out.lost(in.PriorityKeys) {
			return out, err
		}
	}
}

func optimizeTo(context map[string]any, budget window.Budget) (optimizeContextOutput, error) {
	done, err := window.Optimize(context, budget)
	out := optimizeContextOutput{
		Context: done.Context, TokensUsed: done.Tokens, CompressionRatio: done.Ratio,
		RemovedKeys: done.Removed, TruncatedKeys: done.Truncated, CollapsedKeys: done.Collapsed,
	}
	if done.OverChars {
		out.Note = overReplyNote()
	}
	return out, err
}

func overReplyNote() string {
	return fmt.Sprintf("More was cut than maxTokens asks, to fit a reply of %v.", replySize)
}

// lost weighs what became of the keys, or of all if there are none: one for each
// that was cut, and two for each that was removed.
func (out optimizeContextOutput) lost(keys []string) int {
	counts := lists.Set(keys)
	return len(lists.Filter(slices.Concat(out.TruncatedKeys, out.RemovedKeys, out.RemovedKeys), func(key string) bool { return len(keys) == 0 || counts[key] }))
}
