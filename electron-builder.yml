# `npm run dist` (build/scripts/dist.ts) builds those of these targets that the machine can.
appId: app.lull.Lull
productName: Lull
copyright: Copyright © 2026 The Lull authors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
publish: null

directories:
  output: dist
  buildResources: build/packaging

files:
  - out/{desktop,renderer,llama,parser,sentences,prompts}/**
  - build/icons/{icon.png,tray/*}
  - build/sample-notes/**

  # The sentence model, which `npm run dist` puts there.
  - from: dist/models
    to: models

  # Of the native libraries, only this system's CPU build (Metal on Apple silicon), and no sources.
  - '!node_modules/@node-llama-cpp/!(${os}-${arch}|${os}-${arch}-metal){,/**}'
  - '!node_modules/better-sqlite3/{deps,src}{,/**}'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  - '!node_modules/**/*.{map,ts,mts,cts}'

  # The checkout's desktop-idle is compiled for Node; `npm run dist` compiles a copy for Electron.
  - '!node_modules/desktop-idle{,/**}'
  - from: dist/desktop-idle
    to: node_modules/desktop-idle
    filter: [package.json, index.js, LICENSE, build/Release/*.node]

  # One file is replaced; its replacement says why.
  - '!out/llama/dist/bindings/utils/testBindingBinary.js'
  - from: build/packaging/node-llama-cpp
    to: out/llama/dist/bindings/utils

extraResources:
  - LICENSE
  - from: out/THIRD-PARTY-NOTICES.txt
    to: THIRD-PARTY-NOTICES.txt

# better-sqlite3 and node-llama-cpp use Node-API, so their own builds serve Electron as they are.
npmRebuild: false
asar:
  smartUnpack: false
asarUnpack:
  - '**/*.node'
  - node_modules/@node-llama-cpp/*/bins/**

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Setting a fuse breaks the signature, without which Apple silicon starts nothing.
  resetAdHocDarwinSignature: true

win:
  target: nsis
  icon: build/icons/icon.ico
nsis:
  oneClick: true
  perMachine: false
  deleteAppDataOnUninstall: false
  include: build/packaging/installer.nsh

mac:
  target: dmg
  icon: build/icons/icon.icns
  category: public.app-category.productivity
  extendInfo:
    LSUIElement: true
    NSDesktopFolderUsageDescription: &notes Lull reads the notes in the folder that you chose.
    NSDocumentsFolderUsageDescription: *notes
    NSDownloadsFolderUsageDescription: *notes
    NSFileProviderDomainUsageDescription: *notes
    NSNetworkVolumesUsageDescription: *notes
    NSRemovableVolumesUsageDescription: *notes

linux:
  target: [deb, AppImage, tar.gz]
  # `lull` is the command-line tool.
  executableName: lull-desktop
  icon: build/icons/linux
  category: Office
  synopsis: Dreams over your Markdown notes
  maintainer: The Lull authors
  syncDesktopName: true
deb:
  depends: [libasound2, libgbm1, libgtk-3-0, libnotify4, libnss3, libsecret-1-0, libxss1, libxtst6, xdg-utils]
appImage:
  # Without a version, a new file replaces the old one and start at login still finds it.
  artifactName: ${productName}-${arch}.${ext}
  # The default is `--no-sandbox`.
  executableArgs: []
