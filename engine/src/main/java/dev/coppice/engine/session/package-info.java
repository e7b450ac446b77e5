/**
 * Sessions and the databases that they share. A session holds one connection's settings,
 * transaction and open results, and runs its statements. Start with {@link
 * dev.coppice.engine.session.Session}.
 */
@NullMarked
package dev.coppice.engine.session;

import org.jspecify.annotations.NullMarked;
