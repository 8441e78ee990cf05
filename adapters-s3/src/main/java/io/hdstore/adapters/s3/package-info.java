/** An S3-compatible object store, through the AWS SDK. */
@NullMarked
package io.hdstore.adapters.s3;

import org.jspecify.annotations.NullMarked;
