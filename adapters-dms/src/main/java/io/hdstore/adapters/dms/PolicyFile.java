package io.hdstore.adapters.dms;

import io.hdstore.application.policy.Policies;
import io.hdstore.application.policy.Policy;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.file.PrivateFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps policies in a data folder. A command can change them under a running service. */
public final class PolicyFile implements Policies {
  private final PrivateFile file;
  private volatile @Nullable Parsed latest;

  record Content(Map<String, Policy> users) {}

  private record Parsed(String text, Map<String, Policy> policies) {}

  public PolicyFile(Path folder) {
    this.file = new PrivateFile(folder.resolve("hdstore.policies"));
  }

  @Override
  public Map<String, Policy> all() {
    String text = file.read();
    if (text == null) {
      return Map.of();
    }
    Parsed parsed = latest;
    if (parsed == null || !parsed.text().equals(text)) {
      parsed =
          new Parsed(
              text,
              Map.copyOf(
                  Json.read(text, Content.class, ErrorCode.DAMAGED_FILE, file.path()).users()));
      latest = parsed;
    }
    return parsed.policies();
  }

  /** Lets the change edit the policies by user name, and keeps the outcome durably. */
  public void update(Consumer<Map<String, Policy>> change) {
    file.exclusively(
        () -> {
          Map<String, Policy> policies = new TreeMap<>(all());
          change.accept(policies);
          file.replace(Json.write(new Content(policies)));
        });
  }
}
