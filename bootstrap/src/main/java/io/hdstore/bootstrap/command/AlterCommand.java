package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaEdits;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore alter}. */
final class AlterCommand extends ChangeCommand {
  private static final String ACTIONS = "add-field NAME TYPE, or add-label FIELD CODE LABEL";
  private static final CommandOption SCHEMA =
      option("schema", "In place of an action: a schema file with the additions");

  AlterCommand(Environment environment) {
    super(
        environment,
        "alter",
        "DATASET " + ACTIONS,
        "Adds a nullable field, or a label to an enumeration",
        "hdstore alter ipflow add-field customer string",
        SCHEMA);
  }

  @Override
  boolean takesMoreArguments() {
    return true;
  }

  @Override
  void change(Invocation invocation, Target target, Schema dataset) throws IOException {
    List<String> words = invocation.arguments();
    Optional<String> file = invocation.option(SCHEMA);
    Schema wanted;
    if (file.isPresent() && words.size() == 1) {
      wanted = LoadCommand.schema(file.get(), dataset.id());
    } else if (file.isEmpty() && words.size() == 4 && words.get(1).equals("add-field")) {
      wanted = SchemaEdits.withField(dataset, words.get(2), words.get(3));
    } else if (file.isEmpty() && words.size() == 5 && words.get(1).equals("add-label")) {
      wanted = SchemaEdits.withLabel(dataset, words.get(2), words.get(3), words.get(4));
    } else {
      throw new UsageException("alter takes a dataset and then " + ACTIONS + ", or --schema");
    }
    var _ = target.change(new DatasetChange.Extend(dataset.id(), wanted));
    streams.result(
        dataset.includes(wanted) ? dataset.id() + " has that already" : "Altered " + dataset.id());
  }
}
