package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Grid;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.text.ValueText;
import java.io.IOException;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore describe}. */
final class DescribeCommand extends HdCommand {
  private static final CommandOption JSON =
      flag("json", "Prints the schema, as load --schema takes it");

  DescribeCommand(Environment environment) {
    super(
        environment,
        "describe",
        "DATASET",
        "Shows a dataset's fields",
        "hdstore describe ipflow",
        JSON,
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    if (invocation.arguments().size() != 1) {
      throw new UsageException("describe needs one dataset");
    }
    Schema dataset;
    try (Target target = targets.open(invocation)) {
      dataset = target.dataset(invocation.arguments().getFirst());
    }
    if (invocation.option(JSON).isPresent()) {
      streams.result(SchemaJson.write(dataset).strip());
      return;
    }
    Grid grid = Grid.of("field", "type", "in SQL", "nullable", "purpose");
    for (Field field : dataset.shownFields()) {
      grid.add(
          field.name(),
          field.typeLabel(),
          ValueText.typeName(field.sqlType()),
          field.nullable() ? "yes" : "no",
          field.purpose());
    }
    streams.result(grid.table(streams.width()));
  }
}
