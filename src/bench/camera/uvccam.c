// A USB Video Class camera in user space, for the guest only. It attaches to the kernel's vhci-hcd
// through a socket pair, speaking USB/IP, so the real uvcvideo driver creates its device nodes.
//
// Usage: uvccam PORT NAME FOURCC:WIDTHxHEIGHT@RATE:FILE...
// FILE holds one frame, which is sent twice a second whatever RATE is advertised. Each FOURCC may
// appear once. SIGTERM unplugs the camera, and SIGUSR1 stalls or resumes it.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PAYLOAD = 16384, MAX_MODES = 4, MAX_PENDING = 64, HEADER_BYTES = 48 };
enum { USBIP_CMD_UNLINK = 2, USBIP_RET_SUBMIT = 3, USBIP_RET_UNLINK = 4 };
enum { STATUS_STALL = -32, STATUS_UNLINKED = -104 };
static const double FRAME_SECONDS = 0.5;

static struct mode {
  char fourcc[5];
  int width, height, rate, length;
  uint8_t *frame;
} modes[MAX_MODES];
static int mode_count, probed_index, active_index, streaming, frame_offset, frame_toggle, usbip_socket;
static const char *product_name;
static volatile sig_atomic_t stalled;
static double due_seconds;
static uint8_t configuration[1024], *cursor;

#define PUT_BYTES(...)                     \
  do {                                     \
    uint8_t bytes[] = {__VA_ARGS__};       \
    memcpy(cursor, bytes, sizeof bytes);   \
    cursor += sizeof bytes;                \
  } while (0)

static void put_16(int value) { PUT_BYTES(value, value >> 8); }

static void put_32(unsigned value) {
  put_16(value);
  put_16(value >> 16);
}

static double get_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

// The format and frame descriptors of UVC 1.0.
static void put_mode(int index) {
  struct mode *mode = modes + index;
  int is_jpeg = !strcmp(mode->fourcc, "MJPG");
  if (is_jpeg) {
    PUT_BYTES(11, 0x24, 6, index + 1, 1, 1, 1, 0, 0, 0, 0);
  } else {
    PUT_BYTES(27, 0x24, 4, index + 1, 1);
    cursor = mempcpy(cursor, mode->fourcc, 4);
    PUT_BYTES(0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71);
    PUT_BYTES(8 * mode->length / (mode->width * mode->height), 1, 0, 0, 0, 0);
  }
  PUT_BYTES(30, 0x24, is_jpeg ? 7 : 5, 1, 0);
  put_16(mode->width);
  put_16(mode->height);
  put_32(8 * mode->length * mode->rate);
  put_32(8 * mode->length * mode->rate);
  put_32(mode->length);
  put_32(10000000 / mode->rate);
  PUT_BYTES(1);
  put_32(10000000 / mode->rate);
}

static void build_configuration(void) {
  cursor = configuration;
  PUT_BYTES(9, 2, 0, 0, 2, 1, 0, 0x80, 250);                                // configuration
  PUT_BYTES(8, 11, 0, 2, 14, 3, 0, 0);                                      // interface association
  PUT_BYTES(9, 4, 0, 0, 0, 14, 1, 0, 0);                                    // control interface
  PUT_BYTES(13, 0x24, 1, 0, 1, 40, 0, 0, 0x6c, 0xdc, 2, 1, 1);              // its header
  PUT_BYTES(18, 0x24, 2, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0);      // camera terminal
  PUT_BYTES(9, 0x24, 3, 2, 1, 1, 0, 1, 0);                                  // output terminal
  PUT_BYTES(9, 4, 1, 0, 1, 14, 2, 0, 0);                                    // streaming interface
  uint8_t *input_header = cursor;
  PUT_BYTES(13 + mode_count, 0x24, 1, mode_count, 0, 0, 0x81, 0, 2, 0, 0, 0, 1);
  cursor += mode_count;
  for (int index = 0; index < mode_count; index++) put_mode(index);
  int streaming_length = cursor - input_header;
  PUT_BYTES(7, 5, 0x81, 2, 0, 2, 0);                                        // bulk endpoint
  int total_length = cursor - configuration;
  cursor = input_header + 4;
  put_16(streaming_length);
  cursor = configuration + 2;
  put_16(total_length);
}

static void load_mode(const char *argument) {
  struct mode *mode = modes + mode_count++;
  char path[256];
  struct stat status;
  if (sscanf(argument, "%4[^:]:%dx%d@%d:%255s", mode->fourcc, &mode->width, &mode->height, &mode->rate, path) != 5) exit(2);
  int file = open(path, O_RDONLY);
  if (file < 0 || fstat(file, &status)) {
    perror(path);
    exit(2);
  }
  mode->length = status.st_size;
  mode->frame = mmap(NULL, mode->length, PROT_READ, MAP_PRIVATE, file, 0);
}

static void receive_bytes(void *data, int length) {
  if (length && recv(usbip_socket, data, length, MSG_WAITALL) != length) exit(0);
}

// With no data, length is the number of bytes that were accepted.
static void send_reply(int command, unsigned sequence, int status, const void *data, int length) {
  static uint8_t packet[HEADER_BYTES + MAX_PAYLOAD];
  uint32_t header[HEADER_BYTES / 4] = {htonl(command), htonl(sequence), 0, 0, 0, htonl(status), htonl(length)};
  memcpy(packet, header, HEADER_BYTES);
  if (data) memcpy(packet + HEADER_BYTES, data, length);
  for (int sent = 0, total = HEADER_BYTES + (data ? length : 0); sent < total;) {
    int count = write(usbip_socket, packet + sent, total - sent);
    if (count <= 0) exit(0);
    sent += count;
  }
}

static int get_descriptor(int type, int index, uint8_t *data) {
  cursor = data;
  if (type == 1) {
    // Vendor 0x1209, product 1: the test identifier of pid.codes.
    PUT_BYTES(18, 1, 0, 2, 0xef, 2, 1, 64, 0x09, 0x12, 1, 0, 0, 1, 0, 1, 0, 1);
  } else if (type == 2) {
    cursor = mempcpy(data, configuration, configuration[2] | configuration[3] << 8);
  } else if (type == 3) {
    PUT_BYTES(index ? 2 + 2 * strlen(product_name) : 4, 3);
    if (!index) put_16(0x409);
    for (const char *letter = product_name; index && *letter; letter++) put_16(*letter);
  } else {
    return -1;
  }
  return cursor - data;
}

// Returns the length of the response in data, or -1 to stall.
static int handle_control(const uint8_t *setup, uint8_t *data) {
  int type = setup[0], request = setup[1];
  cursor = data;
  if (type == 0x80 && request == 6) return get_descriptor(setup[3], setup[2], data);
  if (type == 0x80 && request == 0) return put_16(0), 2;
  if (type == 2 && request == 1) streaming = 0;  // CLEAR_FEATURE on the endpoint ends a bulk stream.
  if (!(type & 0x60)) return 0;
  if (setup[4] != 1) return -1;
  if (type == 0x21) {  // SET_CUR of the probe or the commit control
    probed_index = data[2] >= 1 && data[2] <= mode_count ? data[2] - 1 : 0;
    if (setup[3] == 2) {
      active_index = probed_index;
      streaming = 1;
      frame_offset = 0;
    }
    return 0;
  }
  PUT_BYTES(0, 0, probed_index + 1, 1);
  put_32(10000000 / modes[probed_index].rate);
  PUT_BYTES(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  put_32(modes[probed_index].length);
  put_32(MAX_PAYLOAD);
  return cursor - data;
}

static void send_payload(unsigned sequence) {
  static uint8_t payload[MAX_PAYLOAD];
  struct mode *mode = modes + active_index;
  int remaining = mode->length - frame_offset;
  int length = remaining < MAX_PAYLOAD - 2 ? remaining : MAX_PAYLOAD - 2;
  payload[0] = 2;
  payload[1] = 0x80 | frame_toggle | (length == remaining ? 2 : 0);
  memcpy(payload + 2, mode->frame + frame_offset, length);
  send_reply(USBIP_RET_SUBMIT, sequence, 0, payload, length + 2);
  frame_offset += length;
  if (length == remaining) {
    frame_offset = 0;
    frame_toggle ^= 1;
    due_seconds = get_seconds() + FRAME_SECONDS;
  }
}

static unsigned pending[MAX_PENDING];
static int pending_count;

static void remove_pending(int index) {
  memmove(pending + index, pending + index + 1, (--pending_count - index) * sizeof *pending);
}

static void handle_command(void) {
  uint32_t header[HEADER_BYTES / 4];
  uint8_t data[4096];
  receive_bytes(header, HEADER_BYTES);
  unsigned sequence = ntohl(header[1]);
  int is_input = ntohl(header[3]), length = ntohl(header[6]);
  if (ntohl(header[0]) == USBIP_CMD_UNLINK) {
    int index = 0;
    while (index < pending_count && pending[index] != ntohl(header[5])) index++;
    send_reply(USBIP_RET_UNLINK, sequence, index < pending_count ? STATUS_UNLINKED : 0, NULL, 0);
    if (index < pending_count) remove_pending(index);
  } else if (header[4]) {
    pending[pending_count++] = sequence;
  } else {
    if (!is_input) receive_bytes(data, length);
    int result = handle_control((uint8_t *)(header + 10), data);
    if (result < 0) send_reply(USBIP_RET_SUBMIT, sequence, STATUS_STALL, NULL, 0);
    else send_reply(USBIP_RET_SUBMIT, sequence, 0, is_input ? data : NULL, is_input && result < length ? result : length);
  }
}

static void toggle_stall(int signal_number) { stalled = !stalled; }

int main(int argc, char **argv) {
  if (argc < 4 || argc > 3 + MAX_MODES) return 2;
  product_name = argv[2];
  for (int index = 3; index < argc; index++) load_mode(argv[index]);
  build_configuration();
  signal(SIGUSR1, toggle_stall);
  int sockets[2];
  socketpair(AF_UNIX, SOCK_STREAM, 0, sockets);
  int attach_file = open("/sys/devices/platform/vhci_hcd.0/attach", O_WRONLY);
  if (dprintf(attach_file, "%s %d 1 3", argv[1], sockets[1]) < 0) {
    perror("attach");
    return 1;
  }
  close(sockets[1]);
  usbip_socket = sockets[0];
  for (;;) {
    int can_send = pending_count && streaming && !stalled;
    double delay_seconds = can_send ? due_seconds - get_seconds() : FRAME_SECONDS;
    struct pollfd input = {usbip_socket, POLLIN, 0};
    if (poll(&input, 1, delay_seconds > 0 ? delay_seconds * 1000 + 1 : 0) > 0) {
      handle_command();
    } else if (can_send && get_seconds() >= due_seconds) {
      send_payload(pending[0]);
      remove_pending(0);
    }
  }
}
