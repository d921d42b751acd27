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
	details: "`tokensUsed` is the count of the returned `context` as compact JSON. `compressionRatio` is the share of tokens that went. " +
		"`collapsedKeys` lost nothing but repeated lines, which became one line and a count.",
	effect:  reads,
	handler: handle(optimizeContext),
}

// MaxContextKeyChars bounds the names of a context's top-level keys together,
// since the reply has to name each one that it removes.
const MaxContextKeyChars = 30_000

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
	keyChars := shorten.UTF16Len(window.JSON(slices.Collect(maps.Keys(in.Context))))
	if keyChars > MaxContextKeyChars {
		return out, fmt.Errorf("the names of a context's keys are limited to %d characters in all: group them under fewer keys", MaxContextKeyChars)
	}
	budget := window.Budget{Tokens: in.MaxTokens, Chars: pageChars - keyChars, Priority: in.PriorityKeys}
	if out, err = optimizeTo(in.Context, budget); err != nil || out.lost(nil) == 0 {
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
		out.Note = fmt.Sprintf("More was cut than maxTokens asks, to fit a reply of %d characters.", MaxReplyChars)
	}
	return out, err
}

// lost weighs what became of the keys, or of all if there are none: one for each
// that was cut, and two for each that was removed.
func (out optimizeContextOutput) lost(keys []string) int {
	counts := lists.Set(keys)
	return len(lists.Filter(slices.Concat(out.TruncatedKeys, out.RemovedKeys, out.RemovedKeys), func(key string) bool { return len(keys) == 0 || counts[key] }))
}
