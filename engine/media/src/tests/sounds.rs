use super::{check_cut_off, spread};
use crate::sound::container::mp4_audible_part;
use crate::{Details, import};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use pinwheel_model::FileKind::Sounds;
use std::io::Cursor;
use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi, Crc32};
use symphonia::core::io::Monitor;

const MP3_FRAME_BYTES: usize = 417;

/// A triangle wave in whole steps of an 8-bit sample, so that every encoding holds it exactly.
fn tone(samples: usize) -> Vec<i16> {
    (0..samples).map(|index| ((index % 128).abs_diff(64) as i16 - 32) * 512).collect()
}

fn decoded(bytes: &[u8]) -> (Details, Vec<i16>) {
    let imported = import(Sounds, bytes).unwrap();
    let samples = WavReader::new(&*imported.normalised).unwrap().into_samples().map(Result::unwrap).collect();
    (imported.details, samples)
}

fn wav(samples: &[i16], bits_per_sample: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = WavSpec { channels: 2, sample_rate: 8000, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    for &sample in samples {
        match sample_format {
            SampleFormat::Int => writer.write_sample(i32::from(sample) << 16 >> (32 - bits_per_sample)),
            SampleFormat::Float => writer.write_sample(f32::from(sample) / 32768.0),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// Mono at 8 kHz, in verbatim frames of 256 samples.
fn flac(samples: &[i16]) -> Vec<u8> {
    let format = (8000 << 44 | 15 << 36 | samples.len() as u64).to_be_bytes();
    let mut file = [b"fLaC\x80\0\0\x22\x01\0\x01\0".as_slice(), &[0; 6], &format, &[0; 16]].concat();
    for (number, block) in samples.chunks(256).enumerate() {
        let mut frame = vec![0xff, 0xf8, 0x84, 0x08, number as u8];
        let (mut header_sum, mut frame_sum) = (Crc8Ccitt::new(0), Crc16Ansi::new(0));
        header_sum.process_buf_bytes(&frame);
        frame.extend([header_sum.crc(), 0x02].into_iter().chain(block.iter().flat_map(|it| it.to_be_bytes())));
        frame_sum.process_buf_bytes(&frame);
        file.extend(frame.into_iter().chain(frame_sum.crc().to_be_bytes()));
    }
    file
}

/// Mono, one packet a page, with the encoder's delay at the start and padding at the end.
fn opus(samples: &[i16]) -> Vec<u8> {
    const DELAY: usize = 312;
    const FRAMES: usize = 960;
    let head = [b"OpusHead\x01\x01".as_slice(), &(DELAY as u16).to_le_bytes(), &48_000u32.to_le_bytes(), &[0; 3]];
    let mut packets = vec![(head.concat(), 0), ([b"OpusTags".as_slice(), &[0; 8]].concat(), 0)];
    let mut encoder =
        ropus::Encoder::builder(48_000, ropus::Channels::Mono, ropus::Application::Audio).build().unwrap();
    let mut padded = samples.to_vec();
    padded.resize((samples.len() + DELAY).next_multiple_of(FRAMES), 0);
    for (index, block) in padded.chunks(FRAMES).enumerate() {
        let mut packet = vec![0; 254];
        let length = encoder.encode(block, &mut packet).unwrap();
        packets.push((packet[..length].to_vec(), (samples.len() + DELAY).min((index + 1) * FRAMES) as u64));
    }

    let pages = packets.iter().enumerate().flat_map(|(number, (packet, position))| {
        let flags = 2 * u8::from(number == 0) + 4 * u8::from(number == packets.len() - 1);
        let numbers = [1, number as u32, 0].map(u32::to_le_bytes).concat();
        let header = [b"OggS\0".as_slice(), &[flags], &position.to_le_bytes(), &numbers, &[1, packet.len() as u8]];
        let (mut page, mut sum) = ([&header.concat(), packet.as_slice()].concat(), Crc32::new(0));
        sum.process_buf_bytes(&page);
        page[22..26].copy_from_slice(&sum.crc().to_le_bytes());
        page
    });
    pages.collect()
}

/// Silent 44.1 kHz stereo frames, after a tag whose content looks like a frame, as cover art can.
fn mp3(frames: usize) -> Vec<u8> {
    let frame = [[0xff, 0xfb, 0x90, 0].as_slice(), &[0; MP3_FRAME_BYTES - 4]].concat();
    [b"ID3\x03\0\0\0\0\0\x40".as_slice(), &frame[..0x40], &frame.repeat(frames)].concat()
}

#[test]
fn every_wav_encoding_gives_the_same_samples() {
    let integers = [8, 16, 24, 32].map(|bits| (bits, SampleFormat::Int));
    for (bits, format) in integers.into_iter().chain([(32, SampleFormat::Float)]) {
        let expected = (Details::Sound { duration: 0.25, channels: 2 }, tone(4000));
        assert!(decoded(&wav(&tone(4000), bits, format)) == expected, "{bits} bits, {format:?}");
    }
}

#[test]
fn a_wav_that_was_written_to_a_pipe_is_read_to_its_end() {
    let mut bytes = wav(&tone(4000), 16, SampleFormat::Int);
    bytes[4..8].fill(0xff);
    bytes[40..44].fill(0xff);
    assert!(decoded(&bytes).1 == tone(4000));
}

#[test]
fn rf64_is_read_as_wav() {
    let riff = wav(&tone(4000), 16, SampleFormat::Int);
    let lengths = [riff.len() as u64 + 28, 8000, 2000].map(u64::to_le_bytes).concat();
    let start = b"RF64\xff\xff\xff\xffWAVEds64\x1c\0\0\0".as_slice();
    let rf64 = [start, &lengths, &[0; 4], &riff[12..40], &[0xff; 4], &riff[44..]].concat();
    assert!(decoded(&rf64).1 == tone(4000));
    check_cut_off(Sounds, &rf64, spread(&rf64));
}

#[test]
fn flac_is_decoded_exactly() {
    assert!(decoded(&flac(&tone(2048))) == (Details::Sound { duration: 0.256, channels: 1 }, tone(2048)));
}

#[test]
fn opus_loses_its_padding_and_stays_in_time() {
    let (details, samples) = decoded(&opus(&tone(12_000)));
    assert_eq!(details, Details::Sound { duration: 0.25, channels: 1 });
    let error: f64 = samples.iter().zip(tone(12_000)).map(|(&a, b)| (f64::from(a) - f64::from(b)).abs()).sum();
    assert!(error / 12_000.0 < 500.0, "the mean error is {}", error / 12_000.0);
}

#[test]
fn an_mp3_is_measured_by_its_frames_and_not_its_tags() {
    let tagged = [mp3(49).as_slice(), b"TAG", &[b' '; 125]].concat();
    assert_eq!(decoded(&tagged).0, Details::Sound { duration: 1.28, channels: 2 });
}

#[test]
fn an_mp3_whose_bit_rate_drops_keeps_its_end() {
    let small_frame = [[0xff, 0xfb, 0x10, 0].as_slice(), &[0; 100]].concat();
    assert_eq!(decoded(&[mp3(49), small_frame.repeat(49)].concat()).0, Details::Sound { duration: 2.56, channels: 2 });
}

#[test]
fn an_mp4_edit_list_names_the_audible_part() {
    let boxed = |name: &str, parts: &[&[u8]]| {
        [&(parts.concat().len() as u32 + 8).to_be_bytes(), name.as_bytes(), &parts.concat()].concat()
    };
    let words =
        |name, values: &[u32]| boxed(name, &[&values.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>()]);
    let media = boxed("mdia", &[&words("mdhd", &[0, 0, 0, 8000]), &boxed("hdlr", &[&[0; 8], b"soun"])]);
    let track = boxed("trak", &[&boxed("edts", &[&words("elst", &[0, 1, 1500, 1024, 1 << 16])]), &media]);
    assert_eq!(mp4_audible_part(&boxed("moov", &[&words("mvhd", &[0, 0, 0, 1000]), &track])), Some((0.128, 1.5)));
}

#[test]
fn a_cut_off_sound_is_refused() {
    for whole in [wav(&tone(4000), 16, SampleFormat::Int), flac(&tone(2048))] {
        check_cut_off(Sounds, &whole, spread(&whole));
    }
    // A cut exactly between two Ogg pages or two MP3 frames leaves a valid, shorter sound.
    let (opus, mp3) = (opus(&tone(12_000)), mp3(20));
    check_cut_off(Sounds, &opus, spread(&opus).filter(|&at| !opus[at..].starts_with(b"OggS")));
    check_cut_off(Sounds, &mp3, spread(&mp3).filter(|at| !(mp3.len() - at).is_multiple_of(MP3_FRAME_BYTES)));
}
