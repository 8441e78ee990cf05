package io.hdstore.adapters.web.graphql.generic;

import static graphql.Scalars.GraphQLInt;
import static graphql.Scalars.GraphQLString;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import graphql.schema.GraphQLArgument;
import graphql.schema.GraphQLEnumType;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLInputType;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLOutputType;
import graphql.schema.GraphQLTypeReference;
import io.hdstore.adapters.web.graphql.Scalars;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.FieldNotes;
import java.util.function.Function;
import java.util.function.Predicate;
import org.springframework.util.StringUtils;

/** Makes the types of one dataset. */
record DatasetTypes(Schema dataset, GenericSchema.Shared shared) {
  static final String ROWS = "rows";
  static final String GROUPS = "groups";

  /** The root's field for the dataset. */
  GraphQLFieldDefinition entry() {
    var entry = field(Names.of(dataset), selection(), dataset.name());
    if (dataset.timeField() != null) {
      entry
          .argument(argument("from", Scalars.TIME, "The window's start. Default: the first record"))
          .argument(argument("to", Scalars.TIME, "The window's end, which it excludes"))
          .argument(
              argument("last", GraphQLInt, "Seconds before to, or before now, in place of from"));
    }
    return entry.argument(argument("where", filter(), "What records must meet")).build();
  }

  String selectionName() {
    return Names.type(dataset, "Selection");
  }

  private GraphQLObjectType selection() {
    GraphQLEnumType fields = fieldNames();
    var rows =
        paged(
                ROWS,
                "Rows",
                object("Row", _ -> true, DatasetTypes::valueType),
                "The records, by default in the order of their batches")
            .argument(
                argument(
                    "orderBy",
                    listOf(order("Order", nonNull(fields)).build()),
                    "The first key decides first"));
    var groupOrder = order("GroupOrder", fields).field(Leaf.input("aggregate", shared.aggregate()));
    var groups =
        paged(
                GROUPS,
                "Groups",
                group(),
                "Aggregates, by default in the order of their buckets and keys")
            .argument(
                argument("by", listOf(fields), "The key. Without it and step there is one group"))
            .argument(
                argument(
                    "orderBy",
                    listOf(groupOrder.build()),
                    "A field of the key, an aggregate of a field, or COUNT alone"));
    if (dataset.timeField() != null) {
      groups.argument(
          argument("step", GraphQLInt, "Also groups by time, in buckets of this many seconds"));
    }
    return GraphQLObjectType.newObject().name(selectionName()).field(rows).field(groups).build();
  }

  private GraphQLFieldDefinition.Builder paged(
      String name, String role, GraphQLObjectType item, String description) {
    var page =
        GraphQLObjectType.newObject()
            .name(Names.type(dataset, role))
            .field(field(Page.ITEMS, nonNull(list(nonNull(item))), ""))
            .field(field(Page.NEXT, GraphQLString, "Pass it as after. Null on the last page"));
    return field(name, page.build(), description)
        .argument(
            argument("first", nonNull(GraphQLInt), "The page's size, up to " + Page.MAX_ITEMS)
                .defaultValueProgrammatic(Page.DEFAULT_ITEMS))
        .argument(argument("after", GraphQLString, "The next of the page before"));
  }

  private GraphQLObjectType group() {
    var group =
        GraphQLObjectType.newObject()
            .name(Names.type(dataset, "Group"))
            .field(
                field(
                    "key",
                    nonNull(object("Key", _ -> true, DatasetTypes::valueType)),
                    "The fields that by names"))
            .field(field("count", nonNull(Leaf.BIG_INT.scalar()), "The number of records"));
    if (dataset.timeField() != null) {
      group.field(field("time", Scalars.TIME, "The bucket's start. It needs step"));
    }
    for (Aggregate aggregate : Aggregate.values()) {
      if (dataset.shownFields().stream().anyMatch(aggregate::takes)) {
        String name = aggregate.fieldName();
        var values = object(StringUtils.capitalize(name), aggregate::takes, aggregate::typeOf);
        group.field(field(name, nonNull(values), "Over the values that are not null"));
      }
    }
    return group.build();
  }

  private GraphQLObjectType object(
      String role, Predicate<Field> wanted, Function<Field, GraphQLOutputType> type) {
    var object = GraphQLObjectType.newObject().name(Names.type(dataset, role));
    for (Field field : dataset.shownFields()) {
      if (wanted.test(field)) {
        object.field(field(Names.of(field), type.apply(field), FieldNotes.of(field)));
      }
    }
    return object.build();
  }

  private GraphQLInputObjectType filter() {
    var self = GraphQLTypeReference.typeRef(Names.type(dataset, "Filter"));
    var filter =
        GraphQLInputObjectType.newInputObject()
            .name(self.getName())
            .description("Every part must hold.")
            .field(Leaf.input("and", listOf(self)))
            .field(Leaf.input("or", listOf(self)))
            .field(Leaf.input("not", self));
    dataset
        .shownFields()
        .forEach(field -> filter.field(Leaf.input(Names.of(field), shared.filter(field))));
    return filter.build();
  }

  private GraphQLEnumType fieldNames() {
    var names = GraphQLEnumType.newEnum().name(Names.type(dataset, "Field"));
    dataset.shownFields().forEach(field -> names.value(Names.of(field)));
    return names.build();
  }

  private GraphQLInputObjectType.Builder order(String role, GraphQLInputType field) {
    return GraphQLInputObjectType.newInputObject()
        .name(Names.type(dataset, role))
        .description("Ascending by default. Nulls come last in both directions.")
        .field(Leaf.input("field", field))
        .field(Leaf.input("direction", shared.direction()));
  }

  private static GraphQLOutputType valueType(Field field) {
    return field.nullable() ? Leaf.typeOf(field) : nonNull(Leaf.typeOf(field));
  }

  private static GraphQLInputType listOf(GraphQLInputType element) {
    return list(nonNull(element));
  }

  static GraphQLFieldDefinition.Builder field(String name, GraphQLOutputType type, String text) {
    return GraphQLFieldDefinition.newFieldDefinition()
        .name(name)
        .type(type)
        .description(text.isEmpty() ? null : text);
  }

  private static GraphQLArgument.Builder argument(String name, GraphQLInputType type, String text) {
    return GraphQLArgument.newArgument().name(name).type(type).description(text);
  }
}
