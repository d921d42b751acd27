package language

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		title string
		prose []string
		want  string
	}{
		{"Export the rows", nil, English},
		{"export_rows breaks on the name ヤマダ in a csv file", nil, English},
		{"Sorting puts `やまだたろう` last", nil, English},
		{"export_rows が CSV で落ちる", []string{"Steps to reproduce", "Expected behavior"}, Japanese},
		{"CSV export", []string{"名前にカンマがあると、行の出力が途中で止まります。"}, Japanese},
		{"Login fails for 佐藤花子", nil, English},
		{"The search skips コンピューターサイエンス", nil, English},
		{"for 文が止まらない", nil, Japanese},
		{"CSV export 修正", nil, Japanese},
		{"誤字修正", nil, Japanese},
		{"导出失败", []string{strings.Repeat("导出数据时程序崩溃", 30)}, English},
	} {
		if got := Detect(c.title, c.prose); got != c.want {
			t.Errorf("%q: got %s, want %s", c.title, got, c.want)
		}
	}
}
