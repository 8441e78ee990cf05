package io.hdstore.domain.schema;

/** The key of an object that is kept elsewhere. */
public record BlobKey() implements Mapping {
  @Override
  public ValueType storedType() {
    return ValueType.STRING;
  }

  @Override
  public String label() {
    return "blob";
  }

  @Override
  public SqlType sqlType() {
    return storedType().sqlType();
  }

  @Override
  public boolean isPlain() {
    return true;
  }

  @Override
  public boolean holdsEveryValue() {
    return true;
  }

  @Override
  public String toString() {
    return label();
  }
}
