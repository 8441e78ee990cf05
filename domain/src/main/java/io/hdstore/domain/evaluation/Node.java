package io.hdstore.domain.evaluation;

/** One step of an evaluation. It computes its vector once for each selection. */
public abstract class Node {
  final Cursor cursor;
  private final Vector vector = new Vector();
  private long stamp = -1;

  Node(Cursor cursor) {
    this.cursor = cursor;
  }

  /** The values for the cursor's selected rows. The caller must not change them. */
  public final Vector evaluate() {
    if (stamp != cursor.selectionStamp()) {
      compute(vector, cursor.count());
      stamp = cursor.selectionStamp();
    }
    return vector;
  }

  /** A condition's values, with 0 where it is null too. */
  public final long[] truth() {
    Vector condition = evaluate();
    if (condition.hasNulls()) {
      // The value in a null row means nothing to anyone else, so it can be changed in place.
      long[] nulls = condition.nulls();
      for (int i = 0; i < cursor.count(); i++) {
        condition.values[i] &= nulls[i] ^ 1;
      }
    }
    return condition.values;
  }

  abstract void compute(Vector out, int count);
}
