package io.hdstore.adapters.web.graphql.generic;

import static graphql.Scalars.GraphQLString;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import graphql.schema.DataFetcher;
import graphql.schema.FieldCoordinates;
import graphql.schema.GraphQLCodeRegistry;
import graphql.schema.GraphQLEnumType;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLOutputType;
import graphql.schema.GraphQLSchema;
import io.hdstore.adapters.web.graphql.Executor;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the schema of some datasets, and says what answers its fields. */
final class GenericSchema {
  static final String DATASETS = "datasets";

  private static final String ROOT = "Query";

  private GenericSchema() {}

  /** The types that all datasets use, of which a schema may hold only one each. */
  record Shared(
      GraphQLEnumType direction,
      GraphQLEnumType aggregate,
      Map<List<Object>, GraphQLInputObjectType> filters) {
    GraphQLInputObjectType filter(Field field) {
      Leaf leaf = Leaf.of(field);
      boolean isArray = Leaf.isArray(field);
      return filters.computeIfAbsent(
          List.of(leaf, isArray), _ -> isArray ? leaf.arrayFilter() : leaf.filter());
    }
  }

  static Executor executor(List<Schema> datasets) {
    var aggregate = GraphQLEnumType.newEnum().name("Aggregate");
    Stream.of(Aggregate.values()).forEach(each -> aggregate.value(each.name(), each));
    var direction = GraphQLEnumType.newEnum().name("Direction").value("ASC").value("DESC");
    var shared = new Shared(direction.build(), aggregate.build(), new HashMap<>());

    var code = GraphQLCodeRegistry.newCodeRegistry();
    var root = GraphQLObjectType.newObject().name(ROOT).field(listing());
    answer(code, ROOT, DATASETS, _ -> datasets.stream().map(GenericSchema::listed).toList());
    Set<String> costly = new HashSet<>();
    for (Schema dataset : datasets) {
      var types = new DatasetTypes(dataset, shared);
      String selection = types.selectionName();
      Map<String, Field> fields =
          dataset.shownFields().stream().collect(Collectors.toMap(Names::of, field -> field));
      root.field(types.entry());
      answer(
          code, ROOT, Names.of(dataset), call -> new Source(dataset, fields, call.getArguments()));
      answer(code, selection, DatasetTypes.ROWS, call -> new RowsQuery(call).answer());
      answer(code, selection, DatasetTypes.GROUPS, call -> new GroupsQuery(call).answer());
      costly.add(selection + "." + DatasetTypes.ROWS);
      costly.add(selection + "." + DatasetTypes.GROUPS);
    }
    return new Executor(
        GraphQLSchema.newSchema().query(root).codeRegistry(code.build()).build(), costly);
  }

  private static void answer(
      GraphQLCodeRegistry.Builder code, String type, String field, DataFetcher<Object> fetcher) {
    code.dataFetcher(FieldCoordinates.coordinates(type, field), fetcher);
  }

  private static GraphQLFieldDefinition.Builder listing() {
    GraphQLOutputType text = nonNull(GraphQLString);
    var dataset =
        GraphQLObjectType.newObject()
            .name("Dataset")
            .field(DatasetTypes.field("id", text, "Its name in SQL"))
            .field(DatasetTypes.field("name", text, "Its readable name"))
            .field(DatasetTypes.field("field", text, "Its name in this schema"));
    return DatasetTypes.field(
        DATASETS, nonNull(list(nonNull(dataset.build()))), "The datasets that you may read");
  }

  private static Map<String, String> listed(Schema dataset) {
    return Map.of("id", dataset.id(), "name", dataset.name(), "field", Names.of(dataset));
  }
}
