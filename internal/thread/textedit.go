package thread

import (
	"cmp"
	"context"
	"slices"

	"github.com/baton-action/baton/internal/comment"
	"github.com/baton-action/baton/internal/github"
)

// A TextEdit is an event's report that someone edited the title or the body.
type TextEdit struct {
	By github.User
	// OldTitle and OldBody are nil if that part did not change.
	OldTitle, OldBody *string
}

// differsFrom reports whether the text or the diff is not the one that a plan was made from.
func (s *Subject) differsFrom(source comment.Source) bool {
	return s.digest() != source.Text || s.Pull != nil && s.head() != source.Commit
}

// refreshSubject fetches the issue if the event disagrees with the plan, because the
// event may be the older of the two. A read-only sync keeps the event's text, which
// is what the event's sender saw.
func (s *issueSync) refreshSubject(ctx context.Context, planned comment.Source) error {
	if s.subject.FromInput || s.options.Access == ReadOnly || !s.subject.differsFrom(planned) {
		return nil
	}
	fetched, err := s.subject.refetch(ctx, s.syncer.API)
	if github.IsInaccessible(err) {
		return nil
	}
	if err == nil && !fetched.UpdatedAt.Before(s.subject.UpdatedAt) {
		s.subject = &fetched
	}
	return err
}

// recordEditors adds whoever may have turned the old text into the newest one. If the
// event does not explain the whole change, the author is added too, as the only person
// without write access who can edit the text.
func (s *issueSync) recordEditors(edits []comment.Edit, oldText string) []comment.Edit {
	editors := []string{s.subject.Author.Login}
	if edit, event := s.options.TextEdit, s.options.Subject; edit != nil {
		before := *event
		before.Title, before.Body = *cmp.Or(edit.OldTitle, &event.Title), *cmp.Or(edit.OldBody, &event.Body)
		if before.digest() == oldText && event.digest() == s.subject.digest() {
			editors = nil
		}
		editors = append(editors, edit.By.Login)
	}
	at := s.subject.UpdatedAt
	// Edits are kept for a day, because a command can wait in a queue for hours.
	edits = slices.DeleteFunc(slices.Clone(edits), func(e comment.Edit) bool {
		return slices.Contains(editors, e.By) || e.At.Before(at.AddDate(0, 0, -1))
	})
	for _, login := range slices.Compact(editors) {
		edits = append(edits, comment.Edit{By: login, At: at})
	}
	return edits
}
