package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.fhdwp.writes.Target;
import io.hdstore.adapters.fhdwp.writes.WriteCall;
import io.hdstore.adapters.fhdwp.writes.WriteHandler;
import io.hdstore.adapters.proxy.api.Callers;
import io.hdstore.adapters.proxy.grpc.ServedRoles;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import org.jspecify.annotations.Nullable;

/**
 * Hands each write that arrives to the role that it is meant for, if its sender may write there.
 *
 * @param proxy null if the process is no proxy
 */
record WriteRoutes(ServedRoles roles, @Nullable Proxy proxy, Callers callers)
    implements WriteHandler {
  @Override
  public Write begin(WriteCall call) {
    if (call.target() != Target.PROXY) {
      Role role = call.target() == Target.CONTROLLER ? Role.CONTROLLER : Role.STORAGE;
      roles.admit(call.session(), role);
      return roles.get(role).beginWrite(call.request());
    }
    if (proxy == null) {
      throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "The process is no proxy");
    }
    return proxy.beginWrite(callers.admit(call.session(), call.headers()), call.request());
  }
}
