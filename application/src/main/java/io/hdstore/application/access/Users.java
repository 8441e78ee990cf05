package io.hdstore.application.access;

import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Adds, changes and removes users. Failures are {@link HdException}s. */
public final class Users {
  private static final int MAX_USERS = 1000;
  private static final int MIN_PASSWORD = 8;
  private static final int MAX_PASSWORD = 1000;
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.@-]{0,62}");

  private final UserStore store;
  private final Hasher hasher;

  public Users(UserStore store, Hasher hasher) {
    this.store = store;
    this.hasher = hasher;
  }

  /** Ordered by name. */
  public List<User> list() {
    return store.users().values().stream().sorted(Comparator.comparing(User::name)).toList();
  }

  public void add(String name, String password) {
    store.update(
        users -> {
          if (users.containsKey(name)) {
            throw HdException.invalid("There is a user \"" + name + "\" already");
          }
          users.put(name, withPassword(newUser(name, users), password));
        });
  }

  public void setPassword(String name, String password) {
    store.update(users -> users.put(name, withPassword(existing(name, users), password)));
  }

  /** Makes a token in place of the user's last one, and adds the user if need be. */
  public String issueToken(String name) {
    String token = Tokens.create(name);
    store.update(
        users -> {
          User user = users.containsKey(name) ? users.get(name) : newUser(name, users);
          users.put(
              name, new User(name, user.salt(), user.password(), hasher.hash(token, user.salt())));
        });
    return token;
  }

  public void revokeToken(String name) {
    store.update(
        users -> {
          User user = existing(name, users);
          users.put(name, new User(name, user.salt(), user.password(), null));
        });
  }

  public void remove(String name) {
    store.update(users -> users.remove(existing(name, users).name()));
  }

  private User withPassword(User user, String password) {
    if (password.length() < MIN_PASSWORD
        || password.length() > MAX_PASSWORD
        || password.chars().anyMatch(Character::isISOControl)) {
      throw HdException.invalid(
          "A password must be one line of " + MIN_PASSWORD + " to " + MAX_PASSWORD + " characters");
    }
    if (Tokens.userOf(password).isPresent()) {
      throw HdException.invalid("A password cannot have the form of a token");
    }
    return new User(user.name(), user.salt(), hasher.hash(password, user.salt()), user.token());
  }

  private static User newUser(String name, Map<String, User> users) {
    if (!NAME.matcher(name).matches()) {
      throw HdException.invalid(
          "\"" + name + "\" cannot name a user. Use 1 to 63 letters, digits and the signs _.@-");
    }
    if (name.equals(Identity.LOCAL.user()) || name.equals(Gate.ANONYMOUS)) {
      throw HdException.invalid("The name \"" + name + "\" is reserved");
    }
    if (users.size() >= MAX_USERS) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED, "A data folder holds at most " + MAX_USERS + " users");
    }
    return new User(name, Salt.of(Tokens.randomBytes(Salt.LENGTH)), null, null);
  }

  private static User existing(String name, Map<String, User> users) {
    User user = users.get(name);
    if (user == null) {
      throw HdException.invalid("There is no user \"" + name + "\"");
    }
    return user;
  }
}
