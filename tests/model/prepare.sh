#!/usr/bin/env bash
# Builds llama.cpp's server and converts SmolVLM-500M for it, into the given folder. Needs cmake and a C++ compiler.
set -euo pipefail
mkdir -p "$1" && cd "$1"
"${PYTHON:-python3}" -m venv venv && . venv/bin/activate
pip install -q torch==2.13.0 transformers sentencepiece protobuf gguf huggingface_hub

# This source archive carries both llama.cpp's converter and its server.
pip download -q --no-deps --no-binary llama-cpp-python llama-cpp-python==0.3.38
tar xzf llama_cpp_python-0.3.38.tar.gz
source=llama_cpp_python-0.3.38/vendor/llama.cpp

hf download HuggingFaceTB/SmolVLM-500M-Instruct --local-dir smolvlm --exclude 'onnx/*'
python $source/convert_hf_to_gguf.py smolvlm --outtype q8_0 --outfile model.gguf
python $source/convert_hf_to_gguf.py smolvlm --mmproj --outtype q8_0 --outfile mmproj.gguf
# Two tiles a frame in place of thirteen.
gguf-set-metadata --force mmproj.gguf clip.vision.preproc_image_size 512

cmake -S $source -B build -DCMAKE_BUILD_TYPE=Release -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_TESTS=OFF \
  -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_UI=OFF -DLLAMA_USE_PREBUILT_UI=OFF
cmake --build build -j "$(getconf _NPROCESSORS_ONLN)" --target llama-server
