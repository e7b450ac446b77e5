/**
 * What outlasts a statement: the open databases, and each connection's settings, transaction and
 * open results. Start with {@link dev.coppice.engine.session.Session}.
 */
@NullMarked
package dev.coppice.engine.session;

import org.jspecify.annotations.NullMarked;
