/** What each user may read, write and change. */
@NullMarked
package io.hdstore.application.policy;

import org.jspecify.annotations.NullMarked;
