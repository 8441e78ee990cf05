package io.hdstore.adapters.fhdwp.writes;

/** The role that a write is meant for, since one port serves them all. Its position is its code. */
public enum Target {
  PROXY,
  CONTROLLER,
  STORAGE
}
