package io.hdstore.adapters.flight;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.arrow.ArrowGuard;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flight.impl.Flight.FlightData;

/**
 * Checks the bytes of an upload's messages before Arrow parses them. A fault cancels the call's
 * context, by which it reaches the {@link Upload}.
 */
final class Inspection implements ServerInterceptor {
  private static final Set<String> UPLOADS = Set.of("DoPut", "DoExchange");

  /** Arrow does not skip another field, but takes its content for further fields. */
  private static final Set<Integer> FIELDS =
      Set.of(
          FlightData.FLIGHT_DESCRIPTOR_FIELD_NUMBER,
          FlightData.DATA_HEADER_FIELD_NUMBER,
          FlightData.APP_METADATA_FIELD_NUMBER,
          FlightData.DATA_BODY_FIELD_NUMBER);

  private static final String DAMAGED = "has a damaged Flight message";
  private static final ArrowGuard GUARD = new ArrowGuard(Inspection::fault);

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    if (!UPLOADS.contains(call.getMethodDescriptor().getBareMethodName())) {
      return next.startCall(call, headers);
    }
    ServerCall<Q, R> ending = endingOnce(call, Context.current());
    Context.CancellableContext context = Context.current().withCancellation();
    return new Inspector<>(Contexts.interceptCall(context, ending, headers, next), context);
  }

  /**
   * gRPC itself ends a call whose message is too large. A second status could overtake its own, or
   * break the whole connection.
   */
  private static <Q, R> ServerCall<Q, R> endingOnce(ServerCall<Q, R> call, Context transport) {
    return new SimpleForwardingServerCall<>(call) {
      @Override
      public void close(Status status, Metadata trailers) {
        if (!transport.isCancelled() && !call.isCancelled()) {
          super.close(status, trailers);
        }
      }
    };
  }

  private static HdException fault(String what) {
    return HdException.invalid("The upload " + what);
  }

  private static final class Inspector<Q> extends SimpleForwardingServerCallListener<Q> {
    private final Context.CancellableContext context;
    private boolean hasSchema;

    Inspector(ServerCall.Listener<Q> listener, Context.CancellableContext context) {
      super(listener);
      this.context = context;
    }

    @Override
    public void onMessage(Q message) {
      if (context.isCancelled()) {
        return;
      }
      try {
        inspect((InputStream) message);
        super.onMessage(message);
      } catch (HdException refusal) {
        context.cancel(refusal);
      } catch (IOException | RuntimeException _) {
        // Arrow reports damaged input with unchecked exceptions of every kind.
        context.cancel(fault(DAMAGED));
      }
    }

    /** An upload that lacks a refused message must not seem complete. */
    @Override
    public void onHalfClose() {
      if (!context.isCancelled()) {
        super.onHalfClose();
      }
    }

    private void inspect(InputStream message) throws IOException {
      message.mark(Integer.MAX_VALUE);
      CodedInputStream in = CodedInputStream.newInstance(message);
      Set<Integer> seen = new HashSet<>();
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        int field = WireFormat.getTagFieldNumber(tag);
        if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED
            || !FIELDS.contains(field)
            || !seen.add(field)) {
          throw fault(DAMAGED);
        }
        if (field == FlightData.DATA_HEADER_FIELD_NUMBER) {
          inspectHeader(in.readByteArray());
        } else {
          in.skipField(tag);
        }
      }
      message.reset();
    }

    /** Arrow would never release the vectors of a schema that another replaces. */
    private void inspectHeader(byte[] header) {
      if (GUARD.message(ByteBuffer.wrap(header)).headerType() == MessageHeader.Schema) {
        if (hasSchema) {
          throw fault("has a second schema");
        }
        hasSchema = true;
      }
    }
  }
}
