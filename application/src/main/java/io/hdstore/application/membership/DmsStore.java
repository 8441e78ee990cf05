package io.hdstore.application.membership;

/** The port to where the DMS keeps its state. */
public interface DmsStore {
  record State(Deployment deployment, Roll roll) {
    public static final State EMPTY = new State(Deployment.EMPTY, Roll.EMPTY);
  }

  State load();

  /** Replaces the state atomically and durably. */
  void save(State state);
}
