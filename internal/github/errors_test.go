package github_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/baton-action/baton/internal/github"
)

func TestARetiredAPIVersionIsNotAMissingIssue(t *testing.T) {
	const sentence = `"errors":"The version you specified in the \"X-GitHub-API-Version\" request header is not a supported version."`
	for _, c := range []struct {
		status       int
		body, sunset string
		retired      bool
	}{
		{http.StatusGone, `{"message":"API version 2022-11-28 is no longer supported"}`, "", true},
		{http.StatusGone, `{"message":"Gone",` + sentence + `}`, "", true},
		{http.StatusBadRequest, `{"message":"Bad Request",` + sentence + `}`, "", true},
		{http.StatusGone, `{"message":"Gone"}`, "Fri, 10 Mar 2028 00:00:00 GMT", true},
		{http.StatusGone, `{"message":"This issue was deleted"}`, "Sun, 10 Mar 2030 00:00:00 GMT", false},
		{http.StatusGone, `{"message":"Issues are disabled for this repo"}`, "", false},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Date", "Sat, 11 Mar 2028 00:00:00 GMT")
			w.Header().Set("Sunset", c.sunset)
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		}))
		_, err := connect(t, github.Config{APIURL: server.URL, Repository: "acme/widgets"}).Issue(t.Context(), 1)
		server.Close()
		if err == nil || errors.Is(err, github.ErrNotFound) == c.retired || strings.Contains(err.Error(), "update Baton") != c.retired {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
