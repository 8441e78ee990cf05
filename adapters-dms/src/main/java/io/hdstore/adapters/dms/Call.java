package io.hdstore.adapters.dms;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.membership.Deployment;
import io.hdstore.application.membership.Dms;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Roll;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of the DMS's API: a POST of JSON to {@code /v1/NAME}, which JSON answers. */
record Call<Q, A>(String name, Class<Q> request, Class<A> answer) {
  static final String PREFIX = "/v1/";

  static final Call<Registration, Issued> REGISTER =
      new Call<>("register", Registration.class, Issued.class);
  static final Call<Address, Nothing> ANNOUNCE =
      new Call<>("announce", Address.class, Nothing.class);
  static final Call<Watch, News> WATCH = new Call<>("watch", Watch.class, News.class);
  static final Call<Nothing, Nothing> LEAVE = new Call<>("leave", Nothing.class, Nothing.class);
  static final Call<Schema, Nothing> CREATE =
      new Call<>("datasets/create", Schema.class, Nothing.class);
  static final Call<Schema, Nothing> ADOPT =
      new Call<>("datasets/adopt", Schema.class, Nothing.class);
  static final Call<DatasetChange, ChangeReport> CHANGE =
      new Call<>("datasets/change", DatasetChange.class, ChangeReport.class);
  static final Call<DatasetChange, Nothing> BEGIN =
      new Call<>("datasets/begin", DatasetChange.class, Nothing.class);
  static final Call<Commit, Nothing> ADMIT =
      new Call<>("datasets/admit", Commit.class, Nothing.class);
  static final Call<Terms, Text> ISSUE = new Call<>("tokens/issue", Terms.class, Text.class);
  static final Call<Text, Nothing> WITHDRAW =
      new Call<>("tokens/withdraw", Text.class, Nothing.class);
  static final Call<Nothing, Overview> OVERVIEW =
      new Call<>("overview", Nothing.class, Overview.class);
  static final Call<Text, Nothing> REVOKE = new Call<>("members/revoke", Text.class, Nothing.class);
  static final Call<Text, Nothing> REMOVE = new Call<>("members/remove", Text.class, Nothing.class);
  static final Call<Nothing, Nothing> PUBLISH =
      new Call<>("access/publish", Nothing.class, Nothing.class);

  /** Makes calls, over the network or in this process. */
  interface Line {
    <Q, A> A call(Call<Q, A> call, Q request);
  }

  record Nothing() {}

  record Text(String text) {}

  /**
   * @param request in PKCS #10, of which only the key counts
   */
  record Registration(
      String name,
      String request,
      @Nullable String token,
      String folder,
      Set<Role> roles,
      String cluster,
      String host) {}

  record Issued(String certificate, String authority) {}

  record Address(String folder, String host, Map<Listener, Integer> ports) {}

  record Watch(long version, boolean waits) {}

  /**
   * @param state null if it is the one that the member has
   */
  record News(@Nullable Deployment state) {}

  record Commit(Schema dataset, boolean broadcast, Set<String> clusters) {}

  record Terms(Set<Role> roles, String cluster, long seconds, int uses) {}

  record Overview(List<Dms.Listing> members, List<Roll.Invitation> tokens, List<Schema> datasets) {}

  record Failure(Reason error) {
    Failure {
      Objects.requireNonNull(error, "it gives no reason");
    }
  }

  record Reason(String code, String message) {}
}
