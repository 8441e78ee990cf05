package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.Network;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpUtil;
import org.jspecify.annotations.Nullable;

/**
 * Gathers each request's body. One that is too long goes on as a failure, to be refused in turn.
 */
final class WholeRequests extends HttpObjectAggregator {
  WholeRequests() {
    super(Network.MAX_MESSAGE_BYTES);
  }

  @Override
  protected @Nullable Object newContinueResponse(
      HttpMessage start, int maxLength, ChannelPipeline pipeline) {
    return isContentLengthInvalid(start, maxLength)
        ? null
        : super.newContinueResponse(start, maxLength, pipeline);
  }

  @Override
  protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
    var refused = new DefaultFullHttpRequest(oversized.protocolVersion(), HttpMethod.POST, "/");
    refused.setDecoderResult(
        DecoderResult.failure(
            new HdException(
                ErrorCode.LIMIT_EXCEEDED,
                "The request's body has more than " + (maxContentLength() >> 20) + " MiB")));
    // Closing while the body still comes could lose the answer. One that awaits a 100 never comes.
    HttpUtil.setKeepAlive(refused, !HttpUtil.is100ContinueExpected(oversized));
    context.fireChannelRead(refused);
  }
}
