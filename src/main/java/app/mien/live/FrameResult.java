package app.mien.live;

import app.mien.tracking.TrackedFace;
import java.util.List;

/**
 * What one frame shows.
 *
 * @param seconds the frame's time in the video
 * @param faces the faces in view, oldest track first
 * @param present the arrival of everyone who has not left yet, even if they are hidden just now
 * @param events the arrivals and departures that this frame brought
 */
public record FrameResult(
    double seconds,
    int width,
    int height,
    List<TrackedFace> faces,
    List<Event> present,
    List<Event> events) {}
