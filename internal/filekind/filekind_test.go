package filekind

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for want, paths := range map[Kind]string{
		Code: `main.go src/build/arg.rs lib/Latest.java app/contest.py types/index.d.ts src/main/java/com/example/demo/App.java
			src/history.ts src/config.ts internal/spec/read.go pkg/dockerfile.go shop/test/client.py src/scripts/menu.js src/docs/render.ts
			src/app/app.config.ts src/kit/benchmark/clock.cpp shop/test/testcases.py shop/commands/test.py pkg/run/test.go pkg/code_gen.go
			src/file_spec.rs app/controllers/vendor/orders.rb src/main/java/com/shop/vendor/Vendor.java cmd/dist/build.go
			src/Shop/Contests/Prize.cs src/Shop.TestKit/Clock.cs src/samples/rate.go`,
		Asset:  "web/site.css db/001.sql api/shop.proto",
		Sample: "examples/hello/main.go docs/conf.py scripts/release.sh build/shop.js api/generated/client.ts benchmarks/run.py src/Samples/Till/Program.cs",
		Test: `a/b_test.go tests/unit/x.py test_x.py src/x.spec.ts src/__tests__/x.js src/test/java/a/B.java Shop.Tests/Cart.cs
			FooTest.kt spec/models/user_spec.rb spec/support/helper.rb login.feature pkg/tests/x.py shop/test/test_x.py
			src/CartTests/adding_items.cs src/Shop.Tests.Unit/Clock.cs src/Shop.Test/Cart.fs`,
		Fixture: "testdata/a.json x/testdata/a.go test/samples/a/expected.js test/cases/a.md tests/models/__init__.py conftest.py",
		Doc:     "README README.ja.md docs/guide.rst docs/index.html LICENSE",
		Config:  ".github/workflows/ci.yml Dockerfile Dockerfile.dev Makefile go.mod .eslintrc.js vite.config.ts requirements.txt CMakeLists.txt",
		Derived: "go.sum yarn.lock package-lock.json a/b.min.js a/b.pb.go a_pb2.py vendor/a/b.go web/node_modules/a/b.js dist/a.js single_include/a.hpp a_amalgamated.cpp static/jquery-3.5.1.js",
		Other:   "bin/tool src/unit.pas",
		Data:    "logo.png data.csv test/a.png",
	} {
		for path := range strings.FieldsSeq(paths) {
			if got := Of(path); got != want {
				t.Errorf("Of(%q) = %d, want %d", path, got, want)
			}
		}
	}
}

func TestCodeAndItsTestsHaveOneSubject(t *testing.T) {
	for path := range strings.FieldsSeq(`rate_limit.go a/rate_limit_test.go RateLimitTest.java rate-limit.spec.ts tests/test_rate_limit.py
		rate_limit/index.js rate_limit/__tests__/index.test.js rate-limit/src/lib.rs rate_limit/tests.rs rateLimit.d.ts`) {
		if got := Subject(path); got != "ratelimit" {
			t.Errorf("Subject(%q) = %q", path, got)
		}
	}
}

func TestDeclares(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"include/a.hpp", "src/a.cpp"}: true, {"a.h", "a.c"}: true,
		{"a.c", "a.h"}: false, {"a.h", "b.c"}: false, {"a.h", "b/a.h"}: false, {"a.html", "a.c"}: false,
	} {
		if got := Declares(pair[0], pair[1]); got != want {
			t.Errorf("Declares(%q) = %v", pair, got)
		}
	}
}

func TestMayTest(t *testing.T) {
	for _, c := range []struct {
		test, code string
		want       bool
	}{
		{"a/x_test.go", "a/x.go", true},
		{"b/x_test.go", "a/x.go", false},
		{"a/main_test.go", "a/x.go", false},
		{"a/main_test.go", "a/main.go", true},
		{"tests/test_x.py", "src/a/x.py", true},
		{"tests/test_x.py", "web/x.ts", false},
		{"test/x.test.js", "src/x.tsx", true},
		{"src/b/x.test.ts", "src/a/x.ts", false},
	} {
		if got := MayTest(c.test, c.code); got != c.want {
			t.Errorf("MayTest(%q, %q) = %v", c.test, c.code, got)
		}
	}
}
