package expr

import (
	"fmt"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"udaflab/sim/value"
)

func xmlFunctions() []function {
	return []function{
		{"xpath(xml, path)", "An array of the text nodes or attributes that an XPath selects.",
			binary(onlyText, onlyText, value.ArrayOf(value.StringType), selectNodes)},
		{"xpath_string(xml, path)", "The text of the first node that an XPath selects.",
			xpathAs("string", value.StringType, value.StringType, nil)},
		{"xpath_boolean(xml, path)", "Whether an XPath is true, or selects a node.",
			xpathAs("boolean", value.BooleanType, value.BooleanType, false)},
		xpathNumber("double", value.DoubleType), xpathNumber("float", value.FloatType),
		xpathNumber("long", value.BigIntType), xpathNumber("int", value.IntType),
		xpathNumber("short", value.SmallIntType),
	}
}

func xpathNumber(name string, t value.Type) function {
	summary := fmt.Sprintf("The value of an XPath, as %s.", t)
	return function{"xpath_" + name + "(xml, path)", summary, xpathAs("number", value.DoubleType, t, nil)}
}

// xpathAs converts by one of XPath's own functions, whose result has the type via.
func xpathAs(conversion string, via, result value.Type, ifEmpty value.Value) signature {
	return binary(text.orNull(), text.orNull(), result, func(document, path string) value.Value {
		if document == "" || path == "" {
			return ifEmpty
		}
		found, err := evaluateXPath(document, conversion+"("+path+")")
		return orFailure(value.Cast(found, via, result), err)
	})
}

// selectNodes leaves out elements, which have no value of their own.
func selectNodes(document, path string) value.Value {
	texts := value.Array{}
	if document == "" || path == "" {
		return texts
	}
	found, err := evaluateXPath(document, path)
	for nodes, _ := found.(*xpath.NodeIterator); nodes != nil && nodes.MoveNext(); {
		if node := nodes.Current(); node.NodeType() != xpath.ElementNode && node.NodeType() != xpath.RootNode {
			texts = append(texts, node.Value())
		}
	}
	return orFailure(texts, err)
}

// evaluateXPath compiles the path each time, since a compiled one is not safe to share between tasks.
func evaluateXPath(document, path string) (value.Value, error) {
	query, err := xpath.Compile(path)
	if err != nil {
		return nil, fmt.Errorf("'%s' is not an XPath: %w", path, err)
	}
	root, err := xmlquery.Parse(strings.NewReader(document))
	if err != nil {
		return nil, fmt.Errorf("an XPath needs well-formed XML: %w", err)
	}
	return query.Evaluate(xmlquery.CreateXPathNavigator(root)), nil
}
