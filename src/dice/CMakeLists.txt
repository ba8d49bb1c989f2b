paradice_module(dice PUBLIC paradice_base PRIVATE ZLIB::ZLIB OpenSSL::Crypto)
