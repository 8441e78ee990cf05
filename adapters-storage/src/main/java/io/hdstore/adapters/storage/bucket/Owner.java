package io.hdstore.adapters.storage.bucket;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * A folder's hold on its prefix. The owner is whoever wrote the highest state, and the only way to
 * the next is to create it where none is. So a rival's write fences the owner, whose own next write
 * fails. A number may be free again because it is old, so a state counts only once a listing has
 * shown that it is the highest.
 *
 * <p>The caller holds the folder's lock, and one thread at a time changes this.
 */
public final class Owner {
  private static final int TAKE_OVER_ATTEMPTS = 20;
  private static final SecureRandom NONCES = new SecureRandom();

  private final Path folder;
  private final Requests requests;
  private final States states;
  private volatile Claim claim;
  private boolean compared;
  private boolean probed;

  public Owner(Path folder, Requests requests) {
    this.folder = folder;
    this.requests = requests;
    states = new States(requests);
    claim = Claim.of(folder).orElseGet(() -> here(State.NONE));
  }

  /** The last state that is known to be this folder's. */
  public State state() {
    return claim.state();
  }

  /** Whether the folder was last used with this very prefix. */
  public boolean isAtHome() {
    return state().number() > 0 && claim.url().equals(requests.url());
  }

  /** Makes sure that the folder owns the prefix, and claims one that is unused. */
  public void establish(long now) {
    if (state().number() > 0 && claim.place() != Claim.placeOf(folder)) {
      throw NotOwner.copied(folder, claim.url());
    }
    check();
    if (state().number() == 0) {
      claimUnused(now);
    } else if (!isAtHome()) {
      keep(here(state()));
    }
  }

  /** Takes the prefix from the folder that this one is a copy of, if that has not moved on. */
  public void takeOver() {
    if (state().number() == 0) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          folder + " has never had a bucket. To fill a new folder from one, run hdstore rebuild");
    }
    check();
    claim = here(state());
    publish(state().files(), state().time());
  }

  /** The highest state, whoever wrote it. */
  public State requireUpload() {
    State latest = states.latest();
    if (latest.files().isEmpty()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, requests.url() + " holds no finished upload of a folder");
    }
    return latest;
  }

  /** Takes the prefix from whoever has it, with the files of its last state. */
  public void inherit() {
    for (int attempt = 1; ; attempt++) {
      State latest = requireUpload();
      claim = here(latest);
      try {
        publish(latest.files(), latest.time());
        return;
      } catch (NotOwner outrun) {
        if (attempt == TAKE_OVER_ATTEMPTS) {
          throw outrun;
        }
      }
    }
  }

  /**
   * Also deletes the states that this folder's has replaced.
   *
   * @throws NotOwner if the highest state is another folder's
   */
  public void check() {
    NavigableMap<Long, Long> listed = states.list();
    if (!compared || listed.isEmpty() || listed.lastKey() != state().number()) {
      compareWith(states.latest());
      compared = true;
    }
    listed.headMap(state().number()).keySet().forEach(states::delete);
  }

  private void compareWith(State latest) {
    if (latest.number() < state().number()) {
      throw new HdException(
          ErrorCode.STORAGE_FAILED,
          "%s lacks what %s has uploaded to %s. Check HD_S3_URL and the endpoint"
              .formatted(requests.url(), folder, claim.url()));
    }
    if (claim.pending().contains(latest.nonce())) {
      keep(claim.at(latest));
    } else if (latest.nonce() != state().nonce()) {
      throw state().number() == 0
          ? NotOwner.taken(requests.url())
          : NotOwner.superseded(folder, requests.url());
    }
  }

  /**
   * Writes the next state, whose parts must all be there.
   *
   * @return false if an earlier attempt arrived in its place
   * @throws NotOwner if another folder was first
   */
  public boolean publish(Map<String, List<Part>> files, long time) {
    if (!probed) {
      states.requireConditionalWrites();
      probed = true;
    }
    State next = new State(state().number() + 1, NONCES.nextLong(), time, Map.copyOf(files));
    keep(claim.attempting(next.nonce()));
    boolean created = states.create(next);
    NavigableMap<Long, Long> listed = states.list();
    if (created && !listed.isEmpty() && listed.lastKey() == next.number()) {
      keep(claim.at(next));
    } else {
      compareWith(states.latest());
    }
    compared = true;
    listed.headMap(state().number()).keySet().forEach(states::delete);
    return state().nonce() == next.nonce();
  }

  private void claimUnused(long now) {
    if (requests.list(Part.FOLDER).keySet().stream()
        .anyMatch(key -> Part.stateOf(key).orElse(0) > 0)) {
      throw NotOwner.taken(requests.url());
    }
    claim = new Claim(requests.url(), Claim.placeOf(folder), State.NONE, claim.pending());
    var _ = publish(Map.of(), now);
  }

  private Claim here(State state) {
    return new Claim(requests.url(), Claim.placeOf(folder), state, List.of());
  }

  private void keep(Claim next) {
    next.write(folder);
    claim = next;
  }
}
