package github

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// An IssueRef says where an issue or a pull request is.
type IssueRef struct {
	APIURL     string
	Repository string // "owner/name"
	Number     int
}

// ParseIssueURL reads the address of an issue's or a pull request's page, on
// github.com, on ghe.com or on an Enterprise Server. APIURL is wherever the
// address points: give it only a token that is meant for that host.
func ParseIssueURL(address string) (IssueRef, error) {
	wrong := fmt.Errorf("%q is not the address of an issue or a pull request, such as https://github.com/OWNER/REPO/issues/12", address)
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http") {
		return IssueRef{}, wrong
	}
	parts := strings.Split(strings.TrimPrefix(u.Path, "/"), "/")
	isIssuePage := len(parts) >= 4 && (parts[2] == "issues" || parts[2] == "pull")
	if !isIssuePage || !isName(parts[0]) || !isName(parts[1]) {
		return IssueRef{}, wrong
	}
	number, err := strconv.ParseUint(parts[3], 10, 31)
	if err != nil || number == 0 {
		return IssueRef{}, wrong
	}
	ref := IssueRef{Repository: parts[0] + "/" + parts[1], Number: int(number)}
	switch host := strings.ToLower(u.Host); {
	case host == "github.com", host == "www.github.com":
		ref.APIURL = publicAPI
	case strings.HasSuffix(host, ".ghe.com"):
		ref.APIURL = "https://api." + host
	default:
		ref.APIURL = (&url.URL{Scheme: u.Scheme, Host: host, Path: "/api/v3"}).String()
	}
	return ref, nil
}
