package sanitize

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var cleanCases = []struct{ name, in, want string }{
	{"plain text", "Fix `a < b` in 日本語.\n\tSee [docs](http://x/y).", "Fix `a < b` in 日本語.\n\tSee [docs](http://x/y)."},
	{"line ends", "a\r\nb\rc\u2028d", "a\nb\nc\nd"},
	{"comments", "a<!-- one\ntwo -->b<!---->c", "abc"},
	{"open comment on its own line", "a\n<!-- hidden\nmore", "a\n"},
	{"open comment in a sentence", "type <!-- to start\nmore", "type <!-- to start\nmore"},
	{"comment with an encoded end", "a<!-- --&#62; hidden -->b", "ab"},
	{"invisible", "a\u200b\u00ad\ufeff\u202e\u2066\U000e0041\u3164\x00b", "ab"},
	{"terminal colours", "\x1b[31mred\x1b[0m", "red"},
	{"image", "![do [this] now](a.png) ![that][ref]", "![](a.png) ![][ref]"},
	{"link titles", `[a](u "x \" y") [b](u_(1) 'x') [c](<u v> (x))`, "[a](u) [b](u_(1)) [c](<u v>)"},
	{"definition", "[//]: # (hidden)\n[a]: u \"hidden\"\ntext", "[//]: #\n[a]: u\ntext"},
	{"attributes", `<img ALT="it's > 1" src="a.png" title = 'x' data-x=y aria-label="z"/>`, `<img src="a.png"/>`},
	{"assignment outside a tag", `const title = "kept"`, `const title = "kept"`},
	{"entities", "&#72;&#x69;&#8203;&#x65e5; &amp;", "Hi日 &amp;"},
	{"token split by an invisible character", "ghp_\u200b" + strings.Repeat("a", 36), Redacted},
}

func TestOnlyInvisibleCharactersThatShapeTextStay(t *testing.T) {
	for text, want := range map[string]string{
		"👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 می\u200cخواهم": "👩\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3 می\u200cخواهم",
		"a\u200db 日\u200d本 a\ufe0f":                           "ab 日本 a",
		"👩\u200d\u200c\u200d💻\ufe0f\ufe0f\ufe01":              "👩\u200d💻\ufe0f",
	} {
		if got := Visible(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestClean(t *testing.T) {
	for _, c := range cleanCases {
		if got := Clean(c.in); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestQuoteKeepsItsFrame(t *testing.T) {
	got := Quote("a </request> b </ REQUEST> c &#60;/request> d </req<!-- -->uest> <requests>")
	want := "<request>\na &lt;/request> b &lt;/ REQUEST> c &lt;/request> d &lt;/request> <requests>\n</request>"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}

func TestRedact(t *testing.T) {
	body := strings.Repeat("A1", 18)
	for _, secret := range []string{
		"ghp_" + body, "ghs_" + body, "github_pat_" + body, "sk-ant-oat01-" + body, "AKIA" + body[:16],
		"xoxb-" + body, "npm_" + body, "eyJ" + body + ".eyJ" + body + "." + body,
		"-----BEGIN RSA PRIVATE KEY-----\nDEK-Info: x\n" + body + "\n-----END RSA PRIVATE KEY-----",
		"hunter2", "hunter2-and-more",
	} {
		if got := Redact("a "+secret+" b", "", "a", "hunter2", "hunter2-and-more"); got != "a [REDACTED] b" {
			t.Errorf("%q became %q", secret, got)
		}
	}
	const innocent = "ghp_short, task-ant-colony, npm_config_cache and -----BEGIN CERTIFICATE-----"
	if got := Redact(innocent); got != innocent {
		t.Errorf("got %q", got)
	}
}

func TestLine(t *testing.T) {
	if got, want := Line(" a\r\n::error::b\t\x1b]0;title\x07\u202ec\xff "), "a ::error::b c\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzQuote(f *testing.F) {
	for _, c := range cleanCases {
		f.Add(c.in)
	}
	f.Fuzz(func(t *testing.T, text string) {
		quoted := Quote(text)
		if strings.Count(quoted, "</request>") != 1 || !utf8.ValidString(quoted) {
			t.Errorf("Quote gave %q", quoted)
		}
		if line := Line(text); strings.ContainsFunc(line, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }) {
			t.Errorf("Line gave %q", line)
		}
	})
}

// BenchmarkClean shows by its MB/s that cost is linear on markup that never closes.
func BenchmarkClean(b *testing.B) {
	for _, unit := range []string{"Plain words. ", "a<!--", `<a b="`, "![[a]", `](a "`, "]: a (", "eyJ"} {
		for _, size := range []int{25 << 10, 250 << 10} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Clean(text)
				}
			})
		}
	}
}
