package files

import (
	"errors"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"udaflab/sim/value"
)

// A schemaReader turns Parquet's flat list of fields into a tree.
type schemaReader struct {
	elements []format.SchemaElement // those not yet read
	leaves   int
}

func (r *schemaReader) root() (*parquetNode, error) {
	if len(r.elements) < 2 {
		return nil, errors.New("it has no columns")
	}
	top := format.SchemaElement{NumChildren: r.elements[0].NumChildren}
	r.elements = r.elements[1:]
	root := &parquetNode{}
	return root, r.readGroup(root, top, 0, 0)
}

// readField reads a field whose parent has those levels.
func (r *schemaReader) readField(definition, repetition, depth int) (*parquetNode, error) {
	if len(r.elements) == 0 {
		return nil, errors.New("its schema is cut short")
	}
	element := r.elements[0]
	r.elements = r.elements[1:]
	n := &parquetNode{name: element.Name, definition: definition, firstLeaf: r.leaves}
	if element.RepetitionType.V != format.Required {
		n.definition++
	}
	if element.RepetitionType.V == format.Repeated {
		repetition++
		n.repetition = repetition
	}
	var err error
	if element.NumChildren.V > 0 {
		err = r.readGroup(n, element, repetition, depth+1)
	} else {
		r.leaves++
		n.endLeaf = r.leaves
		n.t, n.leaf, err = parquetLeaf(element)
	}
	if n.repetition > 0 {
		n.t = value.ArrayOf(n.t)
	}
	return n, err
}

func (r *schemaReader) readGroup(n *parquetNode, element format.SchemaElement, repetition, depth int) error {
	if depth > value.MaxDepth || element.NumChildren.V > MaxColumns {
		return fmt.Errorf("its schema is past the limits of %d levels and %d columns", value.MaxDepth, MaxColumns)
	}
	var fields []value.Field
	for range element.NumChildren.V {
		child, err := r.readField(n.definition, repetition, depth)
		if err != nil {
			return err
		}
		n.children, fields = append(n.children, child), append(fields, value.Field{Name: child.name, Type: child.t})
	}
	names := value.Names(fields)
	n.endLeaf, n.t = r.leaves, value.StructOf(fields...)
	n.group = func(members []value.Value) value.Value { return value.Struct{Names: names, Values: members} }
	if len(n.children) != 1 || n.children[0].repetition == 0 {
		return nil
	}
	_, isList := element.LogicalType.Value.(*format.ListType)
	_, isMap := element.LogicalType.Value.(*format.MapType)
	if isList || !isMap && isConverted(element, deprecated.List) {
		n.becomeList()
	} else if isMap || isConverted(element, deprecated.Map, deprecated.MapKeyValue) {
		n.becomeMap()
	}
	return nil
}

// isConverted reports whether element has one of the annotations that came before logical types.
func isConverted(element format.SchemaElement, kinds ...deprecated.ConvertedType) bool {
	return element.ConvertedType.Valid && slices.Contains(kinds, element.ConvertedType.V)
}

func onlyMember(members []value.Value) value.Value { return members[0] }

// becomeList drops the levels that wrap a list's elements. Old writers have one level, and name it array or x_tuple.
func (n *parquetNode) becomeList() {
	repeated := n.children[0]
	if len(repeated.children) == 1 && repeated.children[0].repetition == 0 && repeated.name != "array" &&
		repeated.name != n.name+"_tuple" {
		repeated.t, repeated.group = value.ArrayOf(repeated.children[0].t), onlyMember
	}
	n.t, n.group = repeated.t, onlyMember
}

// becomeMap leaves a list of entries where Hive has no such map.
func (n *parquetNode) becomeMap() {
	entry := n.children[0].children
	if len(entry) != 2 || !entry[0].t.IsPrimitive() {
		n.becomeList()
		return
	}
	n.t = value.MapOf(entry[0].t, entry[1].t)
	n.group = func(members []value.Value) value.Value {
		var m value.Map
		for _, each := range members[0].(value.Array) {
			pair := each.(value.Struct).Values
			m.Keys, m.Values = append(m.Keys, pair[0]), append(m.Values, pair[1])
		}
		return m
	}
}
