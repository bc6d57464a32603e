//! A GPU buffer with a copy of its contents, so that only what differs is uploaded.

use bytemuck::Pod;
use std::ops::Range;

const LEAST_BYTES: u64 = 4096;
/// A write has a price of its own, so changes that lie closer together than this go up as one.
const MAX_GAP_BYTES: usize = 1024;
const MAX_WRITES: usize = 32;

pub(crate) struct Mirror<T> {
    pub buffer: wgpu::Buffer,
    contents: Vec<T>,
    changed: Vec<Range<usize>>,
}

fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

impl<T: Pod + PartialEq> Mirror<T> {
    pub fn new(device: &wgpu::Device, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: buffer(device, LEAST_BYTES, usage), contents: Vec::new(), changed: Vec::new() }
    }

    /// `at` may be anywhere up to the end of what has been written before.
    pub fn write(&mut self, at: usize, new: &[T]) {
        let old = &mut self.contents[at..];
        let known = old.len().min(new.len());
        let first = (0..known).find(|&index| old[index] != new[index]).unwrap_or(known);
        let last = (first..new.len()).rfind(|&index| index >= known || old[index] != new[index]);
        let Some(last) = last else { return };
        old[first..known].copy_from_slice(&new[first..known]);
        self.contents.extend_from_slice(&new[known..]);
        match self.changed.last_mut() {
            Some(run) if run.end == at + first => run.end = at + last + 1,
            _ => self.changed.push(at + first..at + last + 1),
        }
    }

    /// Answers how many bytes it sent.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> usize {
        let needed = size_of_val(&*self.contents) as u64;
        if self.buffer.size() < needed {
            self.buffer = buffer(device, needed.next_power_of_two(), self.buffer.usage());
            self.changed.push(0..self.contents.len());
        }
        let write = |run: Range<usize>| {
            let bytes: &[u8] = bytemuck::cast_slice(&self.contents[run.clone()]);
            queue.write_buffer(&self.buffer, (run.start * size_of::<T>()) as u64, bytes);
            bytes.len()
        };
        joined(std::mem::take(&mut self.changed), MAX_GAP_BYTES / size_of::<T>()).into_iter().map(write).sum()
    }
}

/// Bridges the gaps of up to `gap`, and then wider ones until few enough runs are left.
fn joined(mut runs: Vec<Range<usize>>, mut gap: usize) -> Vec<Range<usize>> {
    runs.sort_unstable_by_key(|run| run.start);
    loop {
        runs.dedup_by(|next, run| {
            let is_near = next.start <= run.end + gap;
            if is_near {
                run.end = run.end.max(next.end);
            }
            is_near
        });
        if runs.len() <= MAX_WRITES {
            return runs;
        }
        gap = 2 * gap + 1;
    }
}

#[test]
fn runs_join_across_small_gaps_and_across_larger_ones_only_when_there_are_too_many() {
    assert_eq!(joined(vec![20..21, 0..10, 2..4, 12..13], 2), [0..13, 20..21]);
    let scattered = (0..100).map(|index| index * 10..index * 10 + 1).chain(std::iter::once(5000..5001));
    assert_eq!(joined(scattered.collect(), 2), [0..991, 5000..5001]);
}
