package mcpserver

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/baton-action/baton/internal/orchestrate"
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
	keyChars := window.Chars(window.JSON(slices.Collect(maps.Keys(in.Context))))
	if keyChars > MaxContextKeyChars {
		return out, fmt.Errorf("the names of a context's keys are limited to %d characters in all: group them under fewer keys", MaxContextKeyChars)
	}
	done, err := window.Optimize(in.Context, window.Budget{Tokens: in.MaxTokens, Chars: pageChars - keyChars, Priority: in.PriorityKeys})
	out = optimizeContextOutput{
		Context: done.Context, TokensUsed: done.Tokens, CompressionRatio: done.Ratio,
		RemovedKeys: done.Removed, TruncatedKeys: done.Truncated, CollapsedKeys: done.Collapsed,
	}
	if done.OverChars {
		out.Note = fmt.Sprintf("More was cut than maxTokens asks, to fit a reply of %d characters.", MaxReplyChars)
	}
	return out, err
}
