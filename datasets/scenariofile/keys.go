package scenariofile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"udaflab/sim/engine"
	"udaflab/sim/scenario"

	"udaflab/sim/cell"
	"udaflab/sim/plan"
	"udaflab/sim/value"
)

func scenarioKeys() []key[scenario.Scenario] {
	return []key[scenario.Scenario]{
		{"version", func(*decoder, Cell, *scenario.Scenario) {}}, // see checkVersion
		{"title", func(d *decoder, c Cell, s *scenario.Scenario) { s.Title = strings.TrimSpace(d.text(c)) }},
		{"notes", func(d *decoder, c Cell, s *scenario.Scenario) { s.Notes = strings.TrimSpace(d.text(c)) }},
		{"group", func(d *decoder, c Cell, s *scenario.Scenario) { s.Group = d.text(c) }},
		{"order", func(d *decoder, c Cell, s *scenario.Scenario) { s.Order = d.number(c, 0, 1_000_000) }},
		{"functions", func(d *decoder, c Cell, s *scenario.Scenario) { s.Functions = d.functions(c) }},
		{"classpath", func(d *decoder, c Cell, s *scenario.Scenario) { s.Classpath = d.texts(c) }},
		{"files", func(d *decoder, c Cell, s *scenario.Scenario) { s.Files = d.textsByName(c, "files") }},
		{"tables", func(d *decoder, c Cell, s *scenario.Scenario) { s.Tables = d.tables(c) }},
		{"query", func(d *decoder, c Cell, s *scenario.Scenario) { s.Query = d.query(c) }},
		{"plan", func(d *decoder, c Cell, s *scenario.Scenario) { readKeys(d, c, "a plan", planKeys(), &s.Plan) }},
		{"cases", func(d *decoder, c Cell, s *scenario.Scenario) { s.Cases = d.cases(c) }},
		{"check", func(d *decoder, c Cell, s *scenario.Scenario) { readKeys(d, c, "check", checkKeys(), &s.Check) }},
		{"lesson", func(d *decoder, c Cell, s *scenario.Scenario) {
			readKeys(d, c, "a lesson", lessonKeys(), &s.Lesson)
		}},
	}
}

func tableKeys() []key[scenario.Table] {
	return []key[scenario.Table]{
		{"columns", func(d *decoder, c Cell, t *scenario.Table) { t.Columns = d.columns(c) }},
		{"rows", func(d *decoder, c Cell, t *scenario.Table) { t.Rows = d.rows(c) }},
		{"file", func(d *decoder, c Cell, t *scenario.Table) { t.File = d.text(c) }},
		{"format", func(d *decoder, c Cell, t *scenario.Table) { t.Read.Format = d.text(c) }},
		{"encoding", func(d *decoder, c Cell, t *scenario.Table) { t.Read.Encoding = d.text(c) }},
		{"delimiter", func(d *decoder, c Cell, t *scenario.Table) { t.Read.Delimiter = d.text(c) }},
		{"header", func(d *decoder, c Cell, t *scenario.Table) { t.Read.Header = new(d.boolean(c)) }},
		{"null", func(d *decoder, c Cell, t *scenario.Table) { t.Read.Null = new(d.text(c)) }},
	}
}

func planKeys() []key[scenario.Plan] {
	return []key[scenario.Plan]{
		{"engine", func(d *decoder, c Cell, p *scenario.Plan) { p.Engine = d.engine(c) }},
		{"mappers", func(d *decoder, c Cell, p *scenario.Plan) { p.Mappers = new(d.number(c, 0, plan.MaxTasks)) }},
		{"reducers", func(d *decoder, c Cell, p *scenario.Plan) { p.Reducers = new(d.number(c, 0, plan.MaxTasks)) }},
		{"shared_jvm", func(d *decoder, c Cell, p *scenario.Plan) { p.SharedJVM = new(d.boolean(c)) }},
		{"hiveconf", func(d *decoder, c Cell, p *scenario.Plan) { p.Conf = d.conf(c) }},
		{"hivevar", func(d *decoder, c Cell, p *scenario.Plan) { p.Vars = d.textsByName(c, "hivevar") }},
	}
}

func caseKeys() []key[scenario.Case] {
	return []key[scenario.Case]{
		{"name", func(d *decoder, c Cell, k *scenario.Case) { k.Name = strings.TrimSpace(d.text(c)) }},
		{"notes", func(d *decoder, c Cell, k *scenario.Case) { k.Notes = strings.TrimSpace(d.text(c)) }},
		{"given", func(d *decoder, c Cell, k *scenario.Case) { k.Given = d.given(c) }},
		{"tables", func(d *decoder, c Cell, k *scenario.Case) { k.Tables = d.tables(c) }},
		{"functions", func(d *decoder, c Cell, k *scenario.Case) { k.Functions = d.functions(c) }},
		{"query", func(d *decoder, c Cell, k *scenario.Case) { k.Query = d.query(c) }},
		{"plan", func(d *decoder, c Cell, k *scenario.Case) { readKeys(d, c, "a plan", planKeys(), &k.Plan) }},
		{"expect", func(d *decoder, c Cell, k *scenario.Case) { k.Expect = d.rows(c) }},
		{"expect_error", func(d *decoder, c Cell, k *scenario.Case) { k.ExpectError = strings.TrimSpace(d.text(c)) }},
	}
}

func checkKeys() []key[scenario.Check] {
	return []key[scenario.Check]{
		{"order_matters", func(d *decoder, c Cell, k *scenario.Check) { k.OrderMatters = d.boolean(c) }},
		{"tolerance", func(d *decoder, c Cell, k *scenario.Check) { k.Tolerance = d.fraction(c) }},
	}
}

func (d *decoder) functions(c Cell) (functions []scenario.Function) {
	for name, where := range d.entries(c, "functions") {
		if where.Kind == cell.Null {
			d.fail(name.Span, "the function %s needs a .star file, a .java file or a class name", name.Text)
		}
		functions = append(functions, scenario.Function{Name: name.Text, Where: d.text(where), Span: where.Span})
	}
	return functions
}

func (d *decoder) tables(c Cell) (tables []scenario.Table) {
	for name, body := range d.entries(c, "tables") {
		t := scenario.Table{Name: name.Text, Span: name.Span}
		if body.Kind != cell.Null {
			readKeys(d, body, "a table", tableKeys(), &t)
		}
		switch {
		case t.File != "" && t.Rows != nil:
			d.fail(name.Span, "the table %s has both rows and a file", t.Name).Hint = "keep one"
		case t.File == "" && t.Columns == "":
			d.fail(name.Span, "the table %s needs columns or a file", t.Name).
				Hint = "add a line such as columns: k string, v int"
		case t.File == "" && t.Read != scenario.ReadOptions{}:
			d.fail(name.Span, "the table %s says how to read a file, but names none", t.Name)
		case slices.ContainsFunc(tables, scenario.TableNamed(t.Name)):
			d.fail(name.Span, "the table %s is named twice, since names ignore case", t.Name)
		}
		tables = append(tables, t)
	}
	return tables
}

// columns reads "k string, v int", or the same as a list or as a mapping from name to type.
func (d *decoder) columns(c Cell) string {
	var columns []string
	if c.Kind == cell.Mapping {
		for name, kind := range d.entries(c, "columns") {
			columns = append(columns, value.QuoteName(name.Text)+" "+d.text(kind))
		}
	} else {
		columns = d.texts(c)
	}
	text := strings.TrimSpace(strings.Join(columns, ", "))
	_, err := value.ParseColumns(text)
	d.check(c, err)
	return text
}

func (d *decoder) engine(c Cell) string {
	named, err := engine.Named(d.text(c))
	d.check(c, err)
	return named.Name
}

func (d *decoder) conf(c Cell) map[string]string {
	trial := engine.Defaults()
	for name, setting := range d.entries(c, "hiveconf") {
		d.check(setting, trial.Set(name.Text, d.text(setting)))
	}
	return trial.Conf
}

func (d *decoder) cases(c Cell) (cases []scenario.Case) {
	lines := map[string]Cell{}
	for i, body := range d.items(c, "cases") {
		k := scenario.Case{Name: fmt.Sprintf("case %d", i+1), Span: body.Span}
		readKeys(d, body, "a case", caseKeys(), &k)
		if first, twice := lines[k.Name]; twice {
			line, _ := first.Span.Position()
			d.fail(body.Span, "the case on line %d is also called %q", line, k.Name)
		}
		if strings.ContainsFunc(k.Name, unicode.IsControl) { // since --case must be able to name it
			d.fail(body.Span, "the name %q has a line break or another control character", k.Name).
				Hint = "put a longer text in notes"
		}
		if k.Expect != nil && k.ExpectError != "" {
			d.fail(body.Span, "the case %q has both expect and expect_error", k.Name).Hint = "keep one"
		}
		lines[k.Name] = body
		cases = append(cases, k)
	}
	return cases
}

func (d *decoder) given(c Cell) map[string]*scenario.Rows {
	given := map[string]*scenario.Rows{}
	for name, rows := range d.entries(c, "given") {
		given[name.Text] = d.rows(rows)
	}
	return given
}
