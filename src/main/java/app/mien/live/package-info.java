/**
 * Faces in video. {@link app.mien.live.VideoRecogniser} turns frames into results, arrivals and
 * departures. A {@link app.mien.live.Session} runs one on a source and logs its visits, and a
 * {@link app.mien.live.Watch} shares the gallery and the processors among sessions.
 */
@NullMarked
package app.mien.live;

import org.jspecify.annotations.NullMarked;
