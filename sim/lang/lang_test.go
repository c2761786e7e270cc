package lang

import (
	"encoding/json"
	"testing"
)

func TestTheFirstLocaleVariableThatIsSetDecides(t *testing.T) {
	for _, c := range []struct {
		env  map[string]string
		want Language
	}{
		{nil, English},
		{map[string]string{"LANG": "zh_CN.UTF-8"}, Chinese},
		{map[string]string{"LANG": "zh"}, Chinese},
		{map[string]string{"LANG": "zha_CN"}, English},
		{map[string]string{"LANG": "en_GB", "LC_MESSAGES": "zh_TW"}, Chinese},
		{map[string]string{"LANG": "zh_CN", "LC_MESSAGES": "zh_CN", "LC_ALL": "C"}, English},
	} {
		if got := OfLocale(func(name string) string { return c.env[name] }); got != c.want {
			t.Errorf("%v gives %s, want %s", c.env, got, c.want)
		}
	}
}

func TestChinese(t *testing.T) {
	defer Use(Use(Chinese))
	asJSON, _ := json.Marshal(Text("quit"))
	for _, c := range [][2]string{
		{T("quit"), "退出"},
		{T("not in the catalogue"), "not in the catalogue"},
		{Sprintf("split %s", "quit"), "分片 quit"},
		{Noun("call").After("1"), "1 次调用"},
		{string(asJSON), `"quit"`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
