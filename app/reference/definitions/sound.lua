
---@class brio.SoundOptions
---@field volume? number From 0 to 1; 1 by default.
---@field pan? number From -1 (left) to 1 (right); 0 by default.

---@class brio.MusicOptions
---@field volume? number From 0 to 1; 1 by default.
---@field fade? number Seconds to reach that volume; 0 by default.
---@field loops? number How many times it plays; `forever` by default.

---Effects and music, from WAV, Ogg, FLAC or MP3 files beside the scene. Only `brio play` is heard, but a missing or
---damaged file is an error in every command. Nothing can be read back, so sound never changes the picture.
sound = {}

---Reads effects now, so that a bad file fails at load, and the first `play` does not wait for the disk.
---@param file string
---@param ... string
function sound.load(file, ...) end

---Plays an effect once. Up to 32 are heard at a time; the oldest gives way.
---@param file string
---@param options? brio.SoundOptions
function sound.play(file, options) end

---Plays music in a loop, in place of any other. If that file is playing already, only its volume changes.
---@param file string
---@param options? brio.MusicOptions
function sound.music(file, options) end

---Fades the music out, and ends it.
---@param fade? number Seconds; 0 by default.
function sound.stop_music(fade) end

---Sets the levels, from 0 to 1, that multiply every effect and the music. Both start at 1.
---@param levels { effects?: number, music?: number }
function sound.volume(levels) end
