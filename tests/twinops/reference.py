"""What each op computes, in plain NumPy loops. Written to be read, not to be fast."""

import numpy as np


def unfold(x, axis, size, step):
    axis %= x.ndim
    starts = range(0, x.shape[axis] - size + 1, step)
    windows = [np.moveaxis(x.take(np.arange(start, start + size), axis), axis, -1) for start in starts]
    return np.stack(windows, axis)


def unsqueeze(x, axes):
    shape = list(x.shape)
    for axis in axes:
        shape.insert(axis if axis >= 0 else axis + len(shape) + 1, 1)
    return x.reshape(shape)


def channel_shuffle(x, groups, data_format):
    axis = data_format.index("C")
    channels = x.shape[axis]
    sources = [i % groups * (channels // groups) + i // groups for i in range(channels)]
    return x.take(np.array(sources, dtype=int), axis)


def pad(x, channels, height, width):
    return np.pad(x, [(0, 0), channels, height, width])


def crop(x, channels, height, width):
    _, c, h, w = x.shape
    return x[:, channels[0] : c - channels[1], height[0] : h - height[1], width[0] : w - width[1]]


def rope_pairs(width, interleaved):
    half = width // 2
    return [(2 * f, 2 * f + 1) if interleaved else (f, f + half) for f in range(half)]


def rope_tables(rows, width, base, interleaved):
    angles = np.zeros((rows, width))
    for f, (lo, hi) in enumerate(rope_pairs(width, interleaved)):
        angles[:, lo] = angles[:, hi] = np.arange(rows) * base ** (-2 * f / width)
    return np.sin(angles), np.cos(angles)


def rope(x, sin, cos, positions, interleaved):
    """`x` is [B, S, heads, D], the tables are [L, D] and `positions` is [B, S]."""
    out = np.zeros_like(x)
    for token in np.ndindex(positions.shape):
        heads, s, c = x[token], sin[positions[token]], cos[positions[token]]
        for lo, hi in rope_pairs(x.shape[3], interleaved):
            out[token][:, lo] = heads[:, lo] * c[lo] - heads[:, hi] * s[lo]
            out[token][:, hi] = heads[:, hi] * c[hi] + heads[:, lo] * s[hi]
    return out


def conv2d(x, grid, weight, bias, stride, padding, dilation):
    """`x` maps each active (n, h, w) to its values. Returns the same for the output, and its grid."""
    top, bottom, left, right = padding
    taps = list(np.ndindex(weight.shape[:2]))
    height = (grid[0] + top + bottom - dilation[0] * (weight.shape[0] - 1) - 1) // stride[0] + 1
    width = (grid[1] + left + right - dilation[1] * (weight.shape[1] - 1) - 1) // stride[1] + 1
    out = {}
    for n in {site[0] for site in x}:
        for i, j in np.ndindex(height, width):
            for a, b in taps:
                site = n, i * stride[0] - top + a * dilation[0], j * stride[1] - left + b * dilation[1]
                if site in x:
                    out[n, i, j] = out.get((n, i, j), bias) + x[site] @ weight[a, b]
    return out, (height, width)


def subm_conv2d(x, weight, bias, dilation):
    kernel_h, kernel_w = weight.shape[:2]
    out = dict.fromkeys(x, bias)
    for n, i, j in x:
        for a, b in np.ndindex(kernel_h, kernel_w):
            site = n, i + (a - kernel_h // 2) * dilation[0], j + (b - kernel_w // 2) * dilation[1]
            if site in x:
                out[n, i, j] = out[n, i, j] + x[site] @ weight[a, b]
    return out
