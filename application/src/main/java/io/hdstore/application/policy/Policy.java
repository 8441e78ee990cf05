package io.hdstore.application.policy;

import io.hdstore.domain.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One user's grants. A dataset that has none does not exist for that user.
 *
 * @param grants by dataset ID in lower case, or {@link #OTHERS}
 */
public record Policy(Map<String, Grant> grants) {
  /** Stands for every dataset that the policy does not name. */
  public static final String OTHERS = "*";

  /** That of a user who has been given none. */
  public static final Policy OPEN = new Policy(Map.of(OTHERS, Grant.EVERYTHING));

  public static final Policy CLOSED = new Policy(Map.of());

  public Policy {
    grants = Map.copyOf(grants);
  }

  public Optional<Grant> grant(String datasetId) {
    return Optional.ofNullable(
            grants.getOrDefault(datasetId.toLowerCase(Locale.ROOT), grants.get(OTHERS)))
        .filter(grant -> !grant.rights().isEmpty());
  }

  public List<Schema> visible(List<Schema> datasets) {
    return datasets.stream().filter(dataset -> grant(dataset.id()).isPresent()).toList();
  }

  /** Whether the user may read every record, and so may see figures of the whole service. */
  public boolean hidesNothing() {
    return grants.containsKey(OTHERS)
        && grants.values().stream()
            .allMatch(grant -> grant.allows(Grant.Right.READ) && !grant.filtersRows());
  }

  public Policy with(String datasetId, Grant grant) {
    Map<String, Grant> changed = new HashMap<>(grants);
    changed.put(datasetId.toLowerCase(Locale.ROOT), grant);
    return new Policy(changed);
  }

  public Policy without(String datasetId) {
    Map<String, Grant> changed = new HashMap<>(grants);
    changed.remove(datasetId.toLowerCase(Locale.ROOT));
    return new Policy(changed);
  }
}
