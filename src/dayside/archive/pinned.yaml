# Each source's directory in the mirror and the cache, its URL, and the SHA-256 of each file.
# `archive` is a .tar.gz of the same commit, which is tried first.
- directory: optical_constants
  url: https://raw.githubusercontent.com/NewStrangeWorlds/LX-MIE/a078eddbd26d89e7706b75fef6fe4ca08bb271db/compilation/{file}
  licence: GPL-3.0
  credit: Kitzmann & Heng 2018
  files:
    Al2O3.dat: b35bcfb8d41af57cb72aab27cc3bb8a5458193254b9af0f3c37b9b4080423582
    CaTiO3.dat: 2d4cb5db2740c70dd3c2122d58062f04fb1e245675dfe8254919b801a1f8f2e1
    Fe.dat: 27c9f3949ec51600f4e9fdcff7e87bffb382b328234065cad2744a772dba682b
    Mg2SiO4_amorph_sol-gel.dat: a43d15d93f92a22e74d62354b52608298964482b7f0c293200ca826fdbd36c23
    MgAl2O4.dat: 9818476eff1741856f18dade65f33dad7424a4e2f57413de1bf0357512434633
    MgSiO3_amorph_glass.dat: cea41125ba5eb475d92c310b52d8af28a8082f96a2b5fad26af9abc19f1f0820
    MgSiO3_amorph_sol-gel.dat: 5173375d846550a6f16d1435f975bb7a1f71d5e3439519db4d9b2fa3d1ae4885
    MnS.dat: 97d7203885af8950fc567089bcd4e7845c716a347335f404afcc9c5488f8ab91
    Na2S.dat: 1cc0d352d00273decac51c14bd1dd5cc7ad13c982af35d8a3705358b1e02aa27
    SiO2_amorph.dat: 874dd1b0d843a0a430b728bb1b0897a69b9f776c0896935639034c1ac41f9c1b
    TiO2_anatase.dat: 7ed811870c4515af499a704e3468dc70680be3cc038a035602a6f322a50b9736
- directory: ck04
  url: https://raw.githubusercontent.com/gica3618/ionisation_photodissociation/28703e637439be637a00c7d515f98c9019beab22/ck04models/ckp00/{file}
  licence: STScI public atlas
  credit: Castelli & Kurucz 2004
  files:
    ckp00_3500.fits: 6e87996333f01b9635d413adc6bb5b894deb875c79d823881ef03604e4f3f561
    ckp00_3750.fits: 465386dc35a1107595216b91c148bb0fc4500bb247216a29260f126a9078b735
    ckp00_4000.fits: 9c070d9b356aafd71384a6ec726ffe07de26c8cd5bc5bd6b22f4ac9418ddbfa7
    ckp00_4250.fits: 7288ee6f093ab496ccb5e1420de8d22245fd5ae40ed7a34131b639ed9ab592c2
    ckp00_4500.fits: f8d3ed91b1a676a019ed46b2154c22dd30900fe26e550f0fb389629ddbe413a0
    ckp00_4750.fits: 4774d088b744f61684b4f678370340959618b0037ba9b5af61605f63e82623fc
    ckp00_5000.fits: d217b79d347b0b1b96b8e4f8e2524340db2daf626c20750ba9c127c11172e1e3
    ckp00_5250.fits: 9ef26e45b90cdccd5e14e03253661d711a5f3142dd647bbd75e4165e7db8662f
    ckp00_5500.fits: f291fd041added7ab06537a34f6d8c618db923d77f4d86b680040b7aeae9d4ac
    ckp00_5750.fits: d9de1de06b7cb9d5737f8217f3fa0bb615154c609bd56a602aafa71fad6942da
    ckp00_6000.fits: 169117c6be4d758c982fe729526f65f8351ef49945be5a9e58a0a7aba6f00852
    ckp00_6250.fits: 51a7422935fa74c8cd2330a02c1633c9ffff5afc80543be6d79e4720d4e77de4
    ckp00_6500.fits: 504003ffc4d7242924277c496565cc81808353e4adbc75dd70bb09587fce0099
    ckp00_6750.fits: 40482a32699b621d46d3363b55f96888b2c904659279fde9c551eccd4210302f
    ckp00_7000.fits: a17c7b197f571e5a23db6d147a291f001a41b07c11a586b96e75005e6667629e
    ckp00_7250.fits: 9c478414db3a136a02abfdb731e52cd09ed88967498f8ca16f6a07def1429dd2
    ckp00_7500.fits: 0966d8130ab6c45b23ab28cb0e25f3dcb80ba8481a0523ec03724cb2872b8a07
    ckp00_7750.fits: 77db5b29cf65767255d4b5e502b6e322d7a3ee6ef92aa1a4ae07a845154cd687
    ckp00_8000.fits: f96da709fbc367921dbaa6b702880cff24ceec8d31f65e186047cbd489ddd7a0
    ckp00_8250.fits: 484850229fcdfe400067622035a0de6dd07183b9604e8a16a2927205b333d231
    ckp00_8500.fits: 5ab66f780fb72257080c3f22e5ba507d004d8d658a5edbaca1727e351d373086
    ckp00_8750.fits: 516e87362384d4231d6d3dfe4489b2aa0cf6ad298464cfff0a4040027ab72734
    ckp00_9000.fits: 4abc7d3f0ace3a112ca456b2e2590aa5f72521fbe7988ad166945e5d89535cdd
- directory: water
  url: https://raw.githubusercontent.com/ucl-exoplanets/TauREx_public/18604deb043d3c1a5a561c20d69ce8f1da46d891/Original_codes/transmission/tau_v1.8/run/{file}
  licence: CC-BY-4.0
  credit: Barber et al. 2006; Hollis et al. 2013
  files:
    h2o_1500K.abs: 39526ff0163e24d3335baabaa077439156c9d2bb9e3e95ee42e152ecbc2f36f1
- directory: catalogues
  url: https://raw.githubusercontent.com/OSCAAR/OSCAAR/f319506db0d496aed1af1570159cdfa632081327/oscaar/extras/eph/ephOutputsexoplanets.csv
  licence: MIT (mirror)
  credit: Wright et al. 2011; Han et al. 2014
  files:
    exoplanets_org_2013-05.csv: f5a5aaa6338142b54f5b4df400021135e9f2c43d90c60c8b241129fec48abaaa
- directory: model_spectra/Clouds
  url: https://raw.githubusercontent.com/meganmansfield/HSTeclipse/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0/AllHotJupiterModels/Clouds/{file}
  archive: https://codeload.github.com/meganmansfield/HSTeclipse/tar.gz/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0
  licence: MIT
  credit: Mansfield et al. 2021
  files:
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1000.0_logZ_+0.0_CtoO_0.55_spec.txt: 1bc6e9273c8092640ffd4ec9396d61a8484c1a949188ab2b1ee2c03e670dfdf1
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1100.0_logZ_+0.0_CtoO_0.55_spec.txt: b5d15b3fbe60ca1b9c5f56a2c888009ff8ca0dc54232d9aee4f2ffe143c7937e
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1200.0_logZ_+0.0_CtoO_0.55_spec.txt: 68c1f5c6c935162e63ca7d0276eda257081f4f46760ac61ccae4ac2c8e2b98a0
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1300.0_logZ_+0.0_CtoO_0.55_spec.txt: 7c52faf022a1241de3dbbfbc273d74a6eca5e805c4d4d5e102841cdd16fcfe05
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1400.0_logZ_+0.0_CtoO_0.55_spec.txt: 7178a5f266ab637dec3cb261d4f7bec1587d9c73328bb3ac7362dcaf3ab5fd0c
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt: a6b943c46701770b121508b0fb79c3867b2bd7ba9a718faaab705572da9bba71
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1600.0_logZ_+0.0_CtoO_0.55_spec.txt: b1a0779543c895822163b28fb4244d31030de1d8a42bddf36658701be77d19b6
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1650.0_logZ_+0.0_CtoO_0.55_spec.txt: 3c304244fbbde9375f78a78537d584781b58504183f7fdc421f7205c7243cf86
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1700.0_logZ_+0.0_CtoO_0.55_spec.txt: 29b2cf788d8331bd2b8fe6be1e20284d5e62a2756be88f8a5c082af950b79566
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1750.0_logZ_+0.0_CtoO_0.55_spec.txt: 21450edf202d58aa414c1669c6eca35c105b29fda152541e443b909254810d28
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1800.0_logZ_+0.0_CtoO_0.55_spec.txt: 33aad015a1a2311aa9782e25f410b11d641c470f09706bb80e1934194694a501
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1850.0_logZ_+0.0_CtoO_0.55_spec.txt: 9b2f22d9a07f8b8aec11c7c4d0649e2f5794aa03c4458e7e6e31618b82fe28c8
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_1900.0_logZ_+0.0_CtoO_0.55_spec.txt: 462ff28f6c186c4515cc13b38e9b391cf60855912382a6f9a5dddbdd441b786f
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2000.0_logZ_+0.0_CtoO_0.55_spec.txt: 01df71924542c2c2306bbf220e934249bae1af84e5e96e5336ca736e017ebec8
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2100.0_logZ_+0.0_CtoO_0.55_spec.txt: ed82aeb9b89d83f72ccfa674aedaf51350ce22d38975768e90f007f813db4e89
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2200.0_logZ_+0.0_CtoO_0.55_spec.txt: 686a93ba07385996e39cf4f58af945afeb4723959e48d74b6abb1fcddcc73677
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2300.0_logZ_+0.0_CtoO_0.55_spec.txt: 683c2a495a200d197b2478fc8e9df68bc958fcde45bb9986373142ec67ca929e
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2400.0_logZ_+0.0_CtoO_0.55_spec.txt: 55db7a7fba8773885b3379b8e556bc9378afdbb0851fc669c6a5d3b8196362f2
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2500.0_logZ_+0.0_CtoO_0.55_spec.txt: 92a2c4916d98770dc9be43515056459cf68b908afdcd2b4e27f8c128f7fc7b77
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2600.0_logZ_+0.0_CtoO_0.55_spec.txt: dc4bc273dfcd6f03b056f096877f772e6b6576eb9963dd82ae2cc48a7bfd9ce3
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2700.0_logZ_+0.0_CtoO_0.55_spec.txt: fe778ed8fce4ea634d15699e90d2372873d1c49e27c809809f9b8754379de2b0
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2800.0_logZ_+0.0_CtoO_0.55_spec.txt: 7f6282966ebda978d4aa7b921685b137821d40467c10649bd21d4ab6b651cb96
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_2900.0_logZ_+0.0_CtoO_0.55_spec.txt: c1f6b0d2f70cafb66a7807acc721353cfd51d86df74ec6de574c9cee3ec0256b
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_3000.0_logZ_+0.0_CtoO_0.55_spec.txt: 8ebb4b095c20a606a0e352ae6a06bdeb0a5a3d024ecb1aff4ea97db03df043d3
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_3200.0_logZ_+0.0_CtoO_0.55_spec.txt: 8bfff21a63bb50f522be4e7aeb2c69e3b91c9033089f8ec2de01ea41da56d37e
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_3400.0_logZ_+0.0_CtoO_0.55_spec.txt: da55d69a21535bc4d3258aee02d6e33d411037e1905bee7af497a51dc0366864
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_3600.0_logZ_+0.0_CtoO_0.55_spec.txt: 036235b88c86971c7719ba953fa464723565959766e4b617bcbe959db0b89c5a
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_700.0_logZ_+0.0_CtoO_0.55_spec.txt: 275a2ef54d1b0129082f70b6cedbd53a56c81b5d70d7e764643a3f860ed7f6f6
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_800.0_logZ_+0.0_CtoO_0.55_spec.txt: 7e466c3e80f1df7ecf99679d3fb725ec0e0492d17bb058da46a6f010ae85c630
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_0.1_logKzz_8.0_Tirr_900.0_logZ_+0.0_CtoO_0.55_spec.txt: fa6e445eb40cb1b0ec481e33e97c597a91b8d22587f89db25ee558c6027bc455
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1000.0_logZ_+0.0_CtoO_0.55_spec.txt: a635a9d9c07a5fa0bb65e570f0f98fe75265d84f38750162444c6b8186152344
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1100.0_logZ_+0.0_CtoO_0.55_spec.txt: 9e3bb58fe21a7fb2e3789e32dd86adeb3a034b7e4ed13cfca7f7c282f7b96e09
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1200.0_logZ_+0.0_CtoO_0.55_spec.txt: 29d65b796e85ae8f9e3e73284252a9c06e3306ffceb69d18494c5cf7292a3857
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1300.0_logZ_+0.0_CtoO_0.55_spec.txt: 3eca9c2ab5f41c3f826d3f18c883b3797d4a8a7c8f85ffc558f946dfbe343a27
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1400.0_logZ_+0.0_CtoO_0.55_spec.txt: 40c8b54ff700a1ed5cebfdb91ee6fbe0a352b6489fca2b4e9a3118e3fa8b04f3
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt: ca9f0229c1f4a4cec294f6b21ee64188bae9551ba5667ec8993a543cb1369b75
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1600.0_logZ_+0.0_CtoO_0.55_spec.txt: 56bfffcf7b9eecaef7bf839718e96321415c0ba10a0445c23b53d9d5ab06a629
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1650.0_logZ_+0.0_CtoO_0.55_spec.txt: 4a7b3dcd95b36c3e2bf72242e2584b1cab7f2c5b04528cfdecd46e700ca2a630
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1700.0_logZ_+0.0_CtoO_0.55_spec.txt: 036768681d723a01a31620021f20bca52e1bbc2d9e7fd11e42437de301de50b1
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1750.0_logZ_+0.0_CtoO_0.55_spec.txt: b44ef3f66505518d5ca8d1675187d71b42c733a0c2313daa1abe73aa331caecf
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1800.0_logZ_+0.0_CtoO_0.55_spec.txt: 8b3d06fb33d831ce442bdce576dad3c36f30dd0b1d9c2f956f1aef51518211f1
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1850.0_logZ_+0.0_CtoO_0.55_spec.txt: 2fbe2f2b4cb62ece81d1c08becbf7895ccaab335364d1ecfb6a8a4476bfec3f5
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_1900.0_logZ_+0.0_CtoO_0.55_spec.txt: 168de10f496dce2e2694462897c2b54546cb2708a6ceb5bf643f176789c4871f
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2000.0_logZ_+0.0_CtoO_0.55_spec.txt: bdfc06d38c757651a208a082d08734f79bdcd54959038b6c50bf4f33485ddf41
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2100.0_logZ_+0.0_CtoO_0.55_spec.txt: 8113d0b86f6f21d00d1379dee0de3db3b5d36567e903cadabc919a851f43d4ae
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2200.0_logZ_+0.0_CtoO_0.55_spec.txt: dfbfa8ce3673915de0834cbc74f6b2aee1b98706ccdf2d2087d34ffd95c75054
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2300.0_logZ_+0.0_CtoO_0.55_spec.txt: 4e409cfcf0496a4a7b76ad6abcde43a649da0a11e74beb54e8ae60579428cffd
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2400.0_logZ_+0.0_CtoO_0.55_spec.txt: 29a1ce4523f8e45dd9f57a0ef4ddf55e3075eecc3f1328aa0c78f508ac5866f5
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2500.0_logZ_+0.0_CtoO_0.55_spec.txt: 2d7239b7fa85e4250c99396f87b2f6434fe0466a5bfe3cf55b9304bd7b27afff
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2600.0_logZ_+0.0_CtoO_0.55_spec.txt: af638983e1f6672ec3f4dd09683e2bfffc45cb465e01e118a250435bb68cbc8f
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2700.0_logZ_+0.0_CtoO_0.55_spec.txt: bff2719470a8aa21acf2ac22b95ff739a3feb5f4c76a1ec7a4d7dcf3f4364e4d
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2800.0_logZ_+0.0_CtoO_0.55_spec.txt: 49322710008a8246bf1ab2470cb82f4bfe2fb222f27746314bddcfe14ba44432
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_2900.0_logZ_+0.0_CtoO_0.55_spec.txt: b2fa0c0ed47266367172b73fd0a974b8a67293d72397ac1faaa469bb9b5f6821
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_3000.0_logZ_+0.0_CtoO_0.55_spec.txt: 43e50974f611c0b58fc0469f1c572f10ef438bc65492c7c8b3a23f666e498e27
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_3200.0_logZ_+0.0_CtoO_0.55_spec.txt: 3b273073dec98052664db2fba76708b5227b651f5feb47bf87058f6f6e71586c
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_3400.0_logZ_+0.0_CtoO_0.55_spec.txt: 90a3cabf65482b2bbb16742a61f06af3544785ba5d3378ea057a4ae3be7c0cd8
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_3600.0_logZ_+0.0_CtoO_0.55_spec.txt: 42bb38a9f8709d8731f431d05fadac12518418e14d81954a274e41b600bb1d5d
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_700.0_logZ_+0.0_CtoO_0.55_spec.txt: 96fe687c7da2e908ff85ac286e79a809d9120e2c7c9537da6b36265d5425a8a4
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_800.0_logZ_+0.0_CtoO_0.55_spec.txt: 6392b8fa24ae4ee6e1446ebd1649eca4f45c1bd59524897ac66f73712a5fd1c1
    CLOUD_Mg2SiO4_MgSiO3_Fe_CaTiO3_fsed_1.0_logKzz_8.0_Tirr_900.0_logZ_+0.0_CtoO_0.55_spec.txt: 3069955ab2dbf970cdeaab9c2b1d6c531172071e8cc750b002976af17159c0c1
- directory: model_spectra/CtoO
  url: https://raw.githubusercontent.com/meganmansfield/HSTeclipse/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0/AllHotJupiterModels/CtoO/{file}
  archive: https://codeload.github.com/meganmansfield/HSTeclipse/tar.gz/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0
  licence: MIT
  credit: Mansfield et al. 2021
  files:
    CtoO_Tirr_1000.0_logZ_+0.0_CtoO_0.01_spec.txt: dbd81f38337e990efcd25322f1be98b4becf14c6f26840299f2e64c365c4a848
    CtoO_Tirr_1000.0_logZ_+0.0_CtoO_0.85_spec.txt: 63e4f4329ffda042b6b0d8f7650a0f3f2849d1f64129e5dcda0847e0b66fcd25
    CtoO_Tirr_1100.0_logZ_+0.0_CtoO_0.01_spec.txt: 4b67208ce65a27e22e90b96aa6ae14f73aa599c4780fdefd08a9134e160a31e6
    CtoO_Tirr_1100.0_logZ_+0.0_CtoO_0.85_spec.txt: 845118e5a3115af13d5dd4caffd78fa953c0205f19054ed0e44a184927f188d1
    CtoO_Tirr_1200.0_logZ_+0.0_CtoO_0.01_spec.txt: b17a1761636ebb57b5d00347f286fca3f9c21e2f6863bc469632dbfb7f78b37e
    CtoO_Tirr_1200.0_logZ_+0.0_CtoO_0.85_spec.txt: 7ef20e6632ec7f0facae29198c6a17db77593194c6fecbb61d021bf2e5d5850a
    CtoO_Tirr_1300.0_logZ_+0.0_CtoO_0.01_spec.txt: 332e998d2efb5e591a6ba2d90caf6c508fd8ccef942373d2b646a1385abcd1d0
    CtoO_Tirr_1300.0_logZ_+0.0_CtoO_0.85_spec.txt: 41ac5c19f4829cb4639992583f9e3803b2aad0ad4e989221332f7d759233b6c9
    CtoO_Tirr_1400.0_logZ_+0.0_CtoO_0.01_spec.txt: e533923adb7ed518968580be39397adfc5998c5b621632e5c52d5bb161ba20e4
    CtoO_Tirr_1400.0_logZ_+0.0_CtoO_0.85_spec.txt: dad39cd1c5b8fd1219cd2b32bd370ac919651a63b2aade152fc6d3d056018c0a
    CtoO_Tirr_1500.0_logZ_+0.0_CtoO_0.01_spec.txt: 61b66fbcf78a0d66b5d4d93a7494b6fbbdc8ae644ad11ca41632d399f8f8803c
    CtoO_Tirr_1500.0_logZ_+0.0_CtoO_0.85_spec.txt: 20d7bf6e8e5928c10307630f731994a1c0021ba241175ac025ad25a2ff067a1c
    CtoO_Tirr_1600.0_logZ_+0.0_CtoO_0.01_spec.txt: eafd29984907ff9e6479e2f45b0fcdd0811046103fe85b04ca932e87a9f1e91c
    CtoO_Tirr_1600.0_logZ_+0.0_CtoO_0.85_spec.txt: 5189d93fd4d7ee881ee9eda799489116b9a67dcf3253ffc115c102821f9245ca
    CtoO_Tirr_1650.0_logZ_+0.0_CtoO_0.01_spec.txt: 353862dec145fa0cb74d23740f8a36fc54f209ba7c2654d32a5b84d09db12b15
    CtoO_Tirr_1650.0_logZ_+0.0_CtoO_0.85_spec.txt: 6a89951637a888d06a79a656c8ceb308da77ab9911688cae8746ed7d35c6e9c2
    CtoO_Tirr_1700.0_logZ_+0.0_CtoO_0.01_spec.txt: 7291dbd39d2a49cee4e74e14ab548afda6569ab024c09f891d78c44abe110cf2
    CtoO_Tirr_1700.0_logZ_+0.0_CtoO_0.85_spec.txt: 2fdfb49ab3543093061eea54274e28ef0942bc281a01626cce5b82133f99a0be
    CtoO_Tirr_1750.0_logZ_+0.0_CtoO_0.01_spec.txt: 0a0c9b1de2bb47c952d2470ece3afa361b05f86a70bfa9c7977bd25a7f124e22
    CtoO_Tirr_1750.0_logZ_+0.0_CtoO_0.85_spec.txt: 7072e994aa41eafa9cea0446fabd12dc3aad71d22c8ba96239d52aa47eec9142
    CtoO_Tirr_1800.0_logZ_+0.0_CtoO_0.01_spec.txt: f1db1cd6698a9de3f501bac5ae8d1016a19f09dc8ef623ea679a23ba27afd0ab
    CtoO_Tirr_1800.0_logZ_+0.0_CtoO_0.85_spec.txt: c293bf9bcec875084e38500520c453c43debae84e70cabd42986c41c2825af4f
    CtoO_Tirr_1850.0_logZ_+0.0_CtoO_0.01_spec.txt: 04dd74a549dfede3c356c830af1bcb71f4cfc519a0f48b66981881c24432078f
    CtoO_Tirr_1850.0_logZ_+0.0_CtoO_0.85_spec.txt: 615952dd9475c188472b5e39b150e0eb59721700dc4af2d2045dd15528b173e4
    CtoO_Tirr_1900.0_logZ_+0.0_CtoO_0.01_spec.txt: f6371cbc0d260999362136a763fa940d39e5d6b6fb0cc49a77f6ff2400abcb0c
    CtoO_Tirr_1900.0_logZ_+0.0_CtoO_0.85_spec.txt: c5a5523cbfc1b748686bc6d497ab87bcdc24da0d4de8ea9a1678cb16cd52bbf0
    CtoO_Tirr_2000.0_logZ_+0.0_CtoO_0.01_spec.txt: 72bfa4cd14ff5bc7e7f5e433e10957036e2bd60b911519f50ec0eb53076dcd5e
    CtoO_Tirr_2000.0_logZ_+0.0_CtoO_0.85_spec.txt: fda218b980f3b7a1cb94e422ba35989b9ba8dad549c2849f56826da400fdc98b
    CtoO_Tirr_2100.0_logZ_+0.0_CtoO_0.01_spec.txt: 6cf19db77fdc10eceff7eb15407a1dbdde6880df552fe5686be215abd44b40ee
    CtoO_Tirr_2100.0_logZ_+0.0_CtoO_0.85_spec.txt: 2504ba2f7bb7c64cd02db72d8a07a541684b645d629c501c5a69f3bdc9580d4d
    CtoO_Tirr_2200.0_logZ_+0.0_CtoO_0.01_spec.txt: 77818bd9f7211ffe7e3dda8d6b5bf65148a0943b4bff93eb2b77ccadd77662ba
    CtoO_Tirr_2200.0_logZ_+0.0_CtoO_0.85_spec.txt: 0aca94e216bf056e9337eeb987dc03709124ff01a7306da87c1fdebca5581fe9
    CtoO_Tirr_2300.0_logZ_+0.0_CtoO_0.01_spec.txt: 841440ccfd14087e9664fdbe34517873e9e068bbf8680d32ab9c20827f371e2e
    CtoO_Tirr_2300.0_logZ_+0.0_CtoO_0.85_spec.txt: 15f6031d1fb68c650109e40f86d4a018cf57831bb9db998b1eb2a0e02888d5f8
    CtoO_Tirr_2400.0_logZ_+0.0_CtoO_0.01_spec.txt: 38bca68834357bdb2360c36243a2c7ef7aeb0a2e4b1de4477bf87e3a7cb233c8
    CtoO_Tirr_2400.0_logZ_+0.0_CtoO_0.85_spec.txt: d12fe36f58ddce5fda1383dfcca27aea67fadd623a600a7994356d8bc97c11cf
    CtoO_Tirr_2500.0_logZ_+0.0_CtoO_0.01_spec.txt: 9e79799c4d0ba5003bd59128daaa7432210e0ba97108d137334abef213e28e47
    CtoO_Tirr_2500.0_logZ_+0.0_CtoO_0.85_spec.txt: b9d71e42ae8577f905ef3458180d87f9b30a87185aabc8f24ad5912e12c4a982
    CtoO_Tirr_2600.0_logZ_+0.0_CtoO_0.01_spec.txt: b2bbf98189ed83b5948f433104f94bdcb616fd95df1e216e020c5b1e4ecfc7e5
    CtoO_Tirr_2600.0_logZ_+0.0_CtoO_0.85_spec.txt: 8d8771305902de267db84120a12be464d9dfbc174d922aff249820423d8fe797
    CtoO_Tirr_2700.0_logZ_+0.0_CtoO_0.01_spec.txt: 997a0f413446ccc89c472733fd75b694ba346894d7d6df5ab0001e2719b650c3
    CtoO_Tirr_2700.0_logZ_+0.0_CtoO_0.85_spec.txt: f8888eb383329009c7888ff189cce4533518672f8cb8e2362d2dfb848a6dfc10
    CtoO_Tirr_2800.0_logZ_+0.0_CtoO_0.01_spec.txt: e3e01ee4f9545d3b173245df2ba898c42f786310b90bd3ed2197290c45cb764f
    CtoO_Tirr_2800.0_logZ_+0.0_CtoO_0.85_spec.txt: d85bff1b3198aa51630bd256df7cc07e57115d09dee52999ed20ef94fae20589
    CtoO_Tirr_2900.0_logZ_+0.0_CtoO_0.01_spec.txt: 1ee7854c60809e221a97d878bb66481279ab37095edb58475cc58547421a868f
    CtoO_Tirr_2900.0_logZ_+0.0_CtoO_0.85_spec.txt: ba9927d6a44e101cda272aa14145f719f00203885d6eb6b884a95332adf90007
    CtoO_Tirr_3000.0_logZ_+0.0_CtoO_0.01_spec.txt: 4091cf99c35f8c84fc98d9b6b413a198dc0414a0eb845f63f8e147db914b5dfa
    CtoO_Tirr_3000.0_logZ_+0.0_CtoO_0.85_spec.txt: a95bf25adec4b406f77f638aa4f3fd3170e5294a20dc9fb3f1bdcd4716a561e4
    CtoO_Tirr_3200.0_logZ_+0.0_CtoO_0.01_spec.txt: 57f6bc31a11fe1b74ea1cab4d667230d60306ca9fb79d272f0228243f77317de
    CtoO_Tirr_3200.0_logZ_+0.0_CtoO_0.85_spec.txt: 2f6cfb55037866735f6a08527c6bbf4703c067457d0df3d5957fe6ca9fbed6e8
    CtoO_Tirr_3400.0_logZ_+0.0_CtoO_0.01_spec.txt: 56cf6161cb7092110c86aa7e0d974163c916967ae12ca065742ce7954ed9a3f4
    CtoO_Tirr_3400.0_logZ_+0.0_CtoO_0.85_spec.txt: 052b4789b3356bb723b4f565120140e046c9fbc227d96410e8cd34d3dbda2ae0
    CtoO_Tirr_3600.0_logZ_+0.0_CtoO_0.01_spec.txt: 994054c193e58b5446382476e4da7045c16a0b0e17c784a7c17305029976874c
    CtoO_Tirr_3600.0_logZ_+0.0_CtoO_0.85_spec.txt: 697583d037093c95062cb548cdee50ca720bd3dcddf33a41c4770b2b64f936e2
    CtoO_Tirr_700.0_logZ_+0.0_CtoO_0.01_spec.txt: 1c6ff2fad53158c1d64bb28b48936f5ebe3370ca1ba2aee201c350769c861724
    CtoO_Tirr_700.0_logZ_+0.0_CtoO_0.85_spec.txt: e70702696b4a08af7c46828e87bd518882ca3a375ef65726fbcfce69698bd991
    CtoO_Tirr_800.0_logZ_+0.0_CtoO_0.01_spec.txt: d69401dd366bb41aed7c4b04b88e8da1ae0aaa625c06f636510da5275bf2e490
    CtoO_Tirr_800.0_logZ_+0.0_CtoO_0.85_spec.txt: c48504a21f044e9e527a0342afba37a77eaf7d2479483eeec561bc3130f056d3
    CtoO_Tirr_900.0_logZ_+0.0_CtoO_0.01_spec.txt: 2b37a7106207122c14134333ff0e2422052e28e38539a4091dd9ec498d659ee5
    CtoO_Tirr_900.0_logZ_+0.0_CtoO_0.85_spec.txt: 4755d018fb75fe69a396082fe6df2242ec8720789d1fea9c1e0343b74aa68d27
- directory: model_spectra/Fiducial
  url: https://raw.githubusercontent.com/meganmansfield/HSTeclipse/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0/AllHotJupiterModels/Fiducial/{file}
  archive: https://codeload.github.com/meganmansfield/HSTeclipse/tar.gz/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0
  licence: MIT
  credit: Mansfield et al. 2021
  files:
    FIDUCIAL_Tirr_1000.0_logZ_+0.0_CtoO_0.55_spec.txt: 0c46a6d8ba5dce60921694a97051a4dcb52d1bc6ad62cf21bc3aa2130bbf58b7
    FIDUCIAL_Tirr_1100.0_logZ_+0.0_CtoO_0.55_spec.txt: 1f570ca2856c4c666e8322b3bd10ab6bbfeb036923e863d7fe0f3e45abe067cc
    FIDUCIAL_Tirr_1200.0_logZ_+0.0_CtoO_0.55_spec.txt: 4f892b56275ae6e57c4e53f6f6b66ae25aa8a52535f08ec28526ff9a8540dbfd
    FIDUCIAL_Tirr_1300.0_logZ_+0.0_CtoO_0.55_spec.txt: fb82dcca3e7948ac95166ea1f12c870f23b0aa9e2f576c8b4bb616bf74e901d4
    FIDUCIAL_Tirr_1400.0_logZ_+0.0_CtoO_0.55_spec.txt: a005cb4567bb478daf2dc6c1a60632000f7ff7d6a1598e9cb20f452d4ae5288f
    FIDUCIAL_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt: 0cceccac6e387e056d794c35b7b311a40c436d6682eb321bb60ccaef331bf313
    FIDUCIAL_Tirr_1600.0_logZ_+0.0_CtoO_0.55_spec.txt: b2cf66a17b9a85a938e29a708510fcc1387108e9bd5eef0655336451c6daa1f8
    FIDUCIAL_Tirr_1650.0_logZ_+0.0_CtoO_0.55_spec.txt: 584266b13b78db0edd3a26984c674c441a1f4a4d84c0c8d8418b04f3a7aca0f9
    FIDUCIAL_Tirr_1700.0_logZ_+0.0_CtoO_0.55_spec.txt: 4f9c52f4b9fa2e16bb177e997ac04c5b0fae28ea4d011e8dd69d19e4889472d6
    FIDUCIAL_Tirr_1750.0_logZ_+0.0_CtoO_0.55_spec.txt: 79d9765acd163bfeaa4d310ad016f63eb71cca211b01504bbc207cb62412df3d
    FIDUCIAL_Tirr_1800.0_logZ_+0.0_CtoO_0.55_spec.txt: 4033f05d9399df811c9ad46266bf65f6a2364d6bc45c4ffa69295462976b6058
    FIDUCIAL_Tirr_1850.0_logZ_+0.0_CtoO_0.55_spec.txt: 3787efea7fe3fdb443443b71e105ae970d3cd2cb939055abc302bb62fc08d76e
    FIDUCIAL_Tirr_1900.0_logZ_+0.0_CtoO_0.55_spec.txt: a98082bd874afebb8e9a931f92357b7e52044f1831de8d687b6f14e40de2eba5
    FIDUCIAL_Tirr_2000.0_logZ_+0.0_CtoO_0.55_spec.txt: f065b57feb39dc527bc565a95c46011dd3874fc2ffd7e6c5e39390d43971c9be
    FIDUCIAL_Tirr_2100.0_logZ_+0.0_CtoO_0.55_spec.txt: 65725c2eece369d733053667cf310003e9f979e26c414710b030864b925790b1
    FIDUCIAL_Tirr_2200.0_logZ_+0.0_CtoO_0.55_spec.txt: c3b3bcce6409b3c70f8c55dd726436c63507abd6931f95982f7d3e0649c60ab0
    FIDUCIAL_Tirr_2300.0_logZ_+0.0_CtoO_0.55_spec.txt: 50615344f0a6cb6bb19e071e9b864cc27b9ee768e37c22ef5fe6e88c324c5cbc
    FIDUCIAL_Tirr_2400.0_logZ_+0.0_CtoO_0.55_spec.txt: 709ce0fb50f58ca28bac169897d7f160dfcf1bce10a4ce00e65c6703fbb70852
    FIDUCIAL_Tirr_2500.0_logZ_+0.0_CtoO_0.55_spec.txt: 9fec73fea681e716bb5119d10913f9c1041475b723378782d982f8b7ba9a39cf
    FIDUCIAL_Tirr_2600.0_logZ_+0.0_CtoO_0.55_spec.txt: f9cf502bd97264bd61554222d56b2e66ed3ade336e85c23efa0c929242d093e7
    FIDUCIAL_Tirr_2700.0_logZ_+0.0_CtoO_0.55_spec.txt: 600c7fc250459afc356fd68dc1c3b5fa176b00479aa8279bb25d42d8b0dc8255
    FIDUCIAL_Tirr_2800.0_logZ_+0.0_CtoO_0.55_spec.txt: dcf98e87491be2a9f0ccdc1d1246a101d09b213828667be24512f1125b7bef8b
    FIDUCIAL_Tirr_2900.0_logZ_+0.0_CtoO_0.55_spec.txt: b8fdbc2d4d75e32d6bbe1dc71e456e875846e5940563d278975cba1e44b59c51
    FIDUCIAL_Tirr_3000.0_logZ_+0.0_CtoO_0.55_spec.txt: bd6c4830587dea7171dce70c868bb674c33c5a0757356d1998e30e2ac93103c5
    FIDUCIAL_Tirr_3200.0_logZ_+0.0_CtoO_0.55_spec.txt: cc4822f44d21f03e054cff67e66ebe7a76edd0620d019967f9bf623ebb79d964
    FIDUCIAL_Tirr_3400.0_logZ_+0.0_CtoO_0.55_spec.txt: 3358c144e4504752146431f653c00b061b77475b0906bb191fbb57d46e342e92
    FIDUCIAL_Tirr_3600.0_logZ_+0.0_CtoO_0.55_spec.txt: 18d6b64e7aad06cb905f463a290ad9d7d2469dc95ec43a63887bac0dbc76a737
    FIDUCIAL_Tirr_700.0_logZ_+0.0_CtoO_0.55_spec.txt: 8a665a263a685e6e520787926075517170e950575b1a02c2d87949ee8045b637
    FIDUCIAL_Tirr_800.0_logZ_+0.0_CtoO_0.55_spec.txt: c32c3743aaed2d3604d5a55a790b3312e2eafc608dc820d881e06b2dd9757cb4
    FIDUCIAL_Tirr_900.0_logZ_+0.0_CtoO_0.55_spec.txt: 3d6b1d28450f0658b4b503711027a58100bd7ff3b2d6417c89985eaebf36851b
- directory: model_spectra/Metallicity
  url: https://raw.githubusercontent.com/meganmansfield/HSTeclipse/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0/AllHotJupiterModels/Metallicity/{file}
  archive: https://codeload.github.com/meganmansfield/HSTeclipse/tar.gz/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0
  licence: MIT
  credit: Mansfield et al. 2021
  files:
    METALICITY_Tirr_1000.0_logZ_+1.5_CtoO_0.55_spec.txt: c6f5683795d09da5e59d8ba30d8ca58d7a89169db38a1ceae617ba84720d1a45
    METALICITY_Tirr_1000.0_logZ_-1.5_CtoO_0.55_spec.txt: b9c9231cce49461ccf2689180feecf076ecf3ba218e09f8deb11ce2a7bbd1e6e
    METALICITY_Tirr_1100.0_logZ_+1.5_CtoO_0.55_spec.txt: 4c7552b498b88d74dfd10edf728de7bdb99fb635d9f3fd09f6029a443a8fccf1
    METALICITY_Tirr_1100.0_logZ_-1.5_CtoO_0.55_spec.txt: fa8b24986cc779242719ef55cf38a8e276d6b149b7f152b360138b1821b4ab49
    METALICITY_Tirr_1200.0_logZ_+1.5_CtoO_0.55_spec.txt: 8feec86b76df4857a3c5d6aee95f14ef7284c6f644f2d9635b9bfd1ffe06fc86
    METALICITY_Tirr_1200.0_logZ_-1.5_CtoO_0.55_spec.txt: d8d7c33d2903328295aaa81e1381cda6cfdb899995af2fc7a2a7970686ba2b41
    METALICITY_Tirr_1300.0_logZ_+1.5_CtoO_0.55_spec.txt: 9f4d3a544047eeedefec4876ffe4c2020ab4716de7cfa0223d09e6bfdc23364a
    METALICITY_Tirr_1300.0_logZ_-1.5_CtoO_0.55_spec.txt: a12580b39fe09204a33ec0d219d4992a76bc67c5e88615cd44f8e189cf98045c
    METALICITY_Tirr_1400.0_logZ_+1.5_CtoO_0.55_spec.txt: f61aafa7ba5159ef122f6808fc24496578ea1bf54bb7441f58038538f92be9dc
    METALICITY_Tirr_1400.0_logZ_-1.5_CtoO_0.55_spec.txt: 557ad5f2bbe8aece9b4ad037ddc5c51eece83231171df65ed10e66d82ebc6dec
    METALICITY_Tirr_1500.0_logZ_+1.5_CtoO_0.55_spec.txt: d59f254ba1ced41c9cc870f063c5b2e81bbf81034833809c9694ffe54cc1a967
    METALICITY_Tirr_1500.0_logZ_-1.5_CtoO_0.55_spec.txt: 9968aaea894023d14171d1d0a3c5c7ef7134b91025a49a9c34033b62cca5adc0
    METALICITY_Tirr_1600.0_logZ_+1.5_CtoO_0.55_spec.txt: ca0c0ccbf69758abe16f1bcd04d6277c31058cf4114b108616e893625ced8d6f
    METALICITY_Tirr_1600.0_logZ_-1.5_CtoO_0.55_spec.txt: 94ffa08974fa0059d58d1dd9417620306801f3e944e9f941c69c851f3aff15e5
    METALICITY_Tirr_1650.0_logZ_+1.5_CtoO_0.55_spec.txt: c527dd595b9a7f29483205153cd62940c1b81b4706bf8b88f5ed6e3e62195d5d
    METALICITY_Tirr_1650.0_logZ_-1.5_CtoO_0.55_spec.txt: 92485fe170838e1a6f29464045c227c3c8634bc410499c815f12ee72cea2c916
    METALICITY_Tirr_1700.0_logZ_+1.5_CtoO_0.55_spec.txt: a23541565a42e25f87ba1d19bae20c1cdbe9970c23ffd2c78b1f7ff8eb63df81
    METALICITY_Tirr_1700.0_logZ_-1.5_CtoO_0.55_spec.txt: 353f068f9bdae42ee5bbfd661e334638916280c8533a00abdba66b78059b048b
    METALICITY_Tirr_1750.0_logZ_+1.5_CtoO_0.55_spec.txt: 310340301becbfc0e5eb5b55b8c0bc2d218c203f3bd34f389ec9c24ef4100054
    METALICITY_Tirr_1750.0_logZ_-1.5_CtoO_0.55_spec.txt: ce1304fed3d31c7b0f9a4eee2b0ee0c25bde8e2dd2a4b06c2cfee268057f9c6b
    METALICITY_Tirr_1800.0_logZ_+1.5_CtoO_0.55_spec.txt: 0d29054b8f67bfc4921dbc635031bda98d7fa82410a1abbecf6172b5e4be6807
    METALICITY_Tirr_1800.0_logZ_-1.5_CtoO_0.55_spec.txt: 5c2ad476859d760fa9ca52e6db9e898e2eeb0c92ee162190c336bca1a9ba4e18
    METALICITY_Tirr_1850.0_logZ_+1.5_CtoO_0.55_spec.txt: 1f459ea05caab8f1dcc771f3bfbc64ea80cf145472cb7363c0948a359495b1c7
    METALICITY_Tirr_1850.0_logZ_-1.5_CtoO_0.55_spec.txt: 39c1c1c973aa755b5e1e6201af2c84aa21d1cd930529c274c52799243276f130
    METALICITY_Tirr_1900.0_logZ_+1.5_CtoO_0.55_spec.txt: 3e97f4e83fce00ad4724b4f549f6938c1db090ba02956639ad43c55983daed48
    METALICITY_Tirr_1900.0_logZ_-1.5_CtoO_0.55_spec.txt: b371438bdbdcd50ee5339ed9cb3254e622701e794c09eac2f10caa5f280ffce0
    METALICITY_Tirr_2000.0_logZ_+1.5_CtoO_0.55_spec.txt: 3839baac26556f7a64977949d1f786e74952778aeb6860a54dcd2c8e08ce030c
    METALICITY_Tirr_2000.0_logZ_-1.5_CtoO_0.55_spec.txt: 5dd7784685d5cfc453f98a1fe98075429ded2eb0c9a2ab92d20389c0f5882be4
    METALICITY_Tirr_2100.0_logZ_+1.5_CtoO_0.55_spec.txt: 5f14e9b0b9ed729961eb293bdf4880c1a55bd3eedef4f84866ddef3c74c523f0
    METALICITY_Tirr_2100.0_logZ_-1.5_CtoO_0.55_spec.txt: 906659cc36479f327bc45375e29b0b30568fe331c2bd74ee4badbbbaa16e084c
    METALICITY_Tirr_2200.0_logZ_+1.5_CtoO_0.55_spec.txt: 5148ce0be24b4667d41dca37043b80b35065010d8fab7db3a26119da8a5f9c63
    METALICITY_Tirr_2200.0_logZ_-1.5_CtoO_0.55_spec.txt: 8cb028ceb8a066a7d25a6e86b17576d73cded042f26c89785a4cf82b1a7938b2
    METALICITY_Tirr_2300.0_logZ_+1.5_CtoO_0.55_spec.txt: 5c0274e89fc657c046e9130bac24a7d2e500d7427a6aa76296d614c6df5b37cb
    METALICITY_Tirr_2300.0_logZ_-1.5_CtoO_0.55_spec.txt: 63faf8a3c9448256988b7436873543d7543079c3712b0a1d829d055f760f77e2
    METALICITY_Tirr_2400.0_logZ_+1.5_CtoO_0.55_spec.txt: d44053964d193ba5dad4ac662206f62cc33075eaf1d01427feebd753e227dbcf
    METALICITY_Tirr_2400.0_logZ_-1.5_CtoO_0.55_spec.txt: e000575dabab4e019962008f50ff743949cc6095593f09ee7de0904204f7914b
    METALICITY_Tirr_2500.0_logZ_+1.5_CtoO_0.55_spec.txt: 4b025fc592c1dcc00e5036b09de7e99b0218eff43ba58fe563a18fca04cf9e88
    METALICITY_Tirr_2500.0_logZ_-1.5_CtoO_0.55_spec.txt: c4e84b7655a9cc1f34c76d6941dd0e7189c0b2e4d3dfa9b0fded2f283ef03c3d
    METALICITY_Tirr_2600.0_logZ_+1.5_CtoO_0.55_spec.txt: 6d87d9066d54ac4d9beaf7df8a1d624d7edfb46fc7d7b4ff913e611c52f44e3a
    METALICITY_Tirr_2600.0_logZ_-1.5_CtoO_0.55_spec.txt: 4e1fbdbdd01357e51ef4538c4425bd6351e149800829f14398bcc8d920b74e6c
    METALICITY_Tirr_2700.0_logZ_+1.5_CtoO_0.55_spec.txt: 3f4f607f511916988be0d6d54b19c17bb1f67c1fde2671b2bb6477efb84182d2
    METALICITY_Tirr_2700.0_logZ_-1.5_CtoO_0.55_spec.txt: 59dd7c3e71d4bbfbc4a4695b5c61a3f74111229787e7f66d462e9f7485bc4ab1
    METALICITY_Tirr_2800.0_logZ_+1.5_CtoO_0.55_spec.txt: 1cd6b88f17804c2b5601d1294e2e6dfea74fbf95e0f0ba5dfc641aa57572874d
    METALICITY_Tirr_2800.0_logZ_-1.5_CtoO_0.55_spec.txt: 6d1ad0046d5eb913fe686e178bb666eb9a66cbfe73bdac9cdb30bfdadccf8bd6
    METALICITY_Tirr_2900.0_logZ_+1.5_CtoO_0.55_spec.txt: af9d3a1082470c7e84ed632fb0d144d09ecf8f5cd40b991f2db58d36b52bbfb5
    METALICITY_Tirr_2900.0_logZ_-1.5_CtoO_0.55_spec.txt: 10a50cba1e61caf181f370f5788928a43f0349688c419b3a60cb1b0b106fe077
    METALICITY_Tirr_3000.0_logZ_+1.5_CtoO_0.55_spec.txt: 1e0ea213b81fc5da1ecfdeb40c8d3d98d3e24e5cde273535f983457aed526e3e
    METALICITY_Tirr_3000.0_logZ_-1.5_CtoO_0.55_spec.txt: 8faf7ddd2aa933dbc78d3240bdea410d22a4550e4b317c3327619141c936a87b
    METALICITY_Tirr_3200.0_logZ_+1.5_CtoO_0.55_spec.txt: e41b7f349b7322c5402b7c2bbff96c627068ce6369119a0c916ff2558b28ffa8
    METALICITY_Tirr_3200.0_logZ_-1.5_CtoO_0.55_spec.txt: 3a9649a94de5a21d6268aecfb30f7ed812a1eef034fbd16d3433d653ae62bb71
    METALICITY_Tirr_3400.0_logZ_+1.5_CtoO_0.55_spec.txt: 895bd8ebc00f2657e2422eded83014b6bf93a16874ffa70800aa19381db132fa
    METALICITY_Tirr_3400.0_logZ_-1.5_CtoO_0.55_spec.txt: 3cd5196f2a81c8592967009e6eab2e803f3401a421cfb567edf4a67a8ecd107b
    METALICITY_Tirr_3600.0_logZ_+1.5_CtoO_0.55_spec.txt: be72a00f6b83919f18c0580f3c8f07471ed495f8262a9c10fbc3ab9a82d478f9
    METALICITY_Tirr_3600.0_logZ_-1.5_CtoO_0.55_spec.txt: 5db7c981bac33b0c0e0310d8a3f5a1dce806ff291247d42df425798f024741fd
    METALICITY_Tirr_700.0_logZ_+1.5_CtoO_0.55_spec.txt: 5fcd679f577b9d854c42425079c8cd8f1b0a0a01560dcd414abb23b8a4769912
    METALICITY_Tirr_700.0_logZ_-1.5_CtoO_0.55_spec.txt: 8be01fa7ea68b9a9289b9953575f61e9d1388807202d9318134538e624559ed8
    METALICITY_Tirr_800.0_logZ_+1.5_CtoO_0.55_spec.txt: 8507557268e864f5a0145cc0663ef463f5a926bcc2a2ba7abd843427c15449f7
    METALICITY_Tirr_800.0_logZ_-1.5_CtoO_0.55_spec.txt: 13d9f49e4f1e4d6e38ea65c443f53d80161f1ca7e636d067b710bde013c5e296
    METALICITY_Tirr_900.0_logZ_+1.5_CtoO_0.55_spec.txt: 9024f79feef05e48bb5690f22267482495532245f95d42865267a2d4040a8a10
    METALICITY_Tirr_900.0_logZ_-1.5_CtoO_0.55_spec.txt: cc4121ce53c5916ba0432786e9bd32df539a51e63b2363eb9a406aea15e8f46b
- directory: model_spectra/TiO_VO_Cold_Trap
  url: https://raw.githubusercontent.com/meganmansfield/HSTeclipse/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0/AllHotJupiterModels/TiO_VO_Cold_Trap/{file}
  archive: https://codeload.github.com/meganmansfield/HSTeclipse/tar.gz/b4759ecfd7f7a5485fdc9fbff21b2efdf4fddec0
  licence: MIT
  credit: Mansfield et al. 2021
  files:
    DELAY_TiO_VO_2000_Tirr_1000.0_logZ_+0.0_CtoO_0.55_spec.txt: 1c91cdefbb82a97b847d98ddca3d9bd6c8934395eac801b8870bf1db8103c546
    DELAY_TiO_VO_2000_Tirr_1100.0_logZ_+0.0_CtoO_0.55_spec.txt: 251a7069fbc01915edb59196a3e3deae4b30273f3524453e77e259ec6f37db57
    DELAY_TiO_VO_2000_Tirr_1200.0_logZ_+0.0_CtoO_0.55_spec.txt: 8920564c2be9347b9ded4a5435886981f31d7af07ecbc2107b3b90e6019bc9f7
    DELAY_TiO_VO_2000_Tirr_1300.0_logZ_+0.0_CtoO_0.55_spec.txt: e6f415300a0092ad1abc52be8ade356931fb783f8afdbf6351f7dd2677af669d
    DELAY_TiO_VO_2000_Tirr_1400.0_logZ_+0.0_CtoO_0.55_spec.txt: ceff51558bbdcf04bb56ec2c4290be84494059299a85055365d923bbcf269e8d
    DELAY_TiO_VO_2000_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt: 85b217b25257e1da25173d3586e8e8f8616b9a11521f144a920ed4c0a9ea50ab
    DELAY_TiO_VO_2000_Tirr_1600.0_logZ_+0.0_CtoO_0.55_spec.txt: 4c7bc98cc40200da20a76e53e2e07882edeff0f6d2e7a8002a3961a296e1bfaa
    DELAY_TiO_VO_2000_Tirr_1650.0_logZ_+0.0_CtoO_0.55_spec.txt: 9a278d2986a11523d9af3b6d37c25ef91644c3ffd9afb9cad3dbf49c0d77fc8e
    DELAY_TiO_VO_2000_Tirr_1700.0_logZ_+0.0_CtoO_0.55_spec.txt: 1b7e9f12e22184aa935a4376fe88ddedaf0e062a728f8df28cbd5546f68e3665
    DELAY_TiO_VO_2000_Tirr_1750.0_logZ_+0.0_CtoO_0.55_spec.txt: 5f8cdaa1e00a5906547248db7ca1d901bebdf1822a2eaa3e9bb1c84a42e3c90d
    DELAY_TiO_VO_2000_Tirr_1800.0_logZ_+0.0_CtoO_0.55_spec.txt: 456eb913563c7b80b0464834a54490765e02b9928ce12b116da87f44a787cd90
    DELAY_TiO_VO_2000_Tirr_1850.0_logZ_+0.0_CtoO_0.55_spec.txt: d921ff0d1dc91a2c7bc688923c3fa5867b8a3f29b8bf8e28f63e98b4cd69da4b
    DELAY_TiO_VO_2000_Tirr_1900.0_logZ_+0.0_CtoO_0.55_spec.txt: 2f4bef7619d8ebbb929476264cacfa8137901c3c139806bbfeb1524768934663
    DELAY_TiO_VO_2000_Tirr_2000.0_logZ_+0.0_CtoO_0.55_spec.txt: 802316bbbb321042add698feaba09f196c9ba18c8aba5edd93d1f33f7cee3d9f
    DELAY_TiO_VO_2000_Tirr_2100.0_logZ_+0.0_CtoO_0.55_spec.txt: 65725c2eece369d733053667cf310003e9f979e26c414710b030864b925790b1
    DELAY_TiO_VO_2000_Tirr_2200.0_logZ_+0.0_CtoO_0.55_spec.txt: c3b3bcce6409b3c70f8c55dd726436c63507abd6931f95982f7d3e0649c60ab0
    DELAY_TiO_VO_2000_Tirr_2300.0_logZ_+0.0_CtoO_0.55_spec.txt: 50615344f0a6cb6bb19e071e9b864cc27b9ee768e37c22ef5fe6e88c324c5cbc
    DELAY_TiO_VO_2000_Tirr_2400.0_logZ_+0.0_CtoO_0.55_spec.txt: 709ce0fb50f58ca28bac169897d7f160dfcf1bce10a4ce00e65c6703fbb70852
    DELAY_TiO_VO_2000_Tirr_2500.0_logZ_+0.0_CtoO_0.55_spec.txt: 9fec73fea681e716bb5119d10913f9c1041475b723378782d982f8b7ba9a39cf
    DELAY_TiO_VO_2000_Tirr_2600.0_logZ_+0.0_CtoO_0.55_spec.txt: f9cf502bd97264bd61554222d56b2e66ed3ade336e85c23efa0c929242d093e7
    DELAY_TiO_VO_2000_Tirr_2700.0_logZ_+0.0_CtoO_0.55_spec.txt: 600c7fc250459afc356fd68dc1c3b5fa176b00479aa8279bb25d42d8b0dc8255
    DELAY_TiO_VO_2000_Tirr_2800.0_logZ_+0.0_CtoO_0.55_spec.txt: dcf98e87491be2a9f0ccdc1d1246a101d09b213828667be24512f1125b7bef8b
    DELAY_TiO_VO_2000_Tirr_2900.0_logZ_+0.0_CtoO_0.55_spec.txt: b8fdbc2d4d75e32d6bbe1dc71e456e875846e5940563d278975cba1e44b59c51
    DELAY_TiO_VO_2000_Tirr_3000.0_logZ_+0.0_CtoO_0.55_spec.txt: bd6c4830587dea7171dce70c868bb674c33c5a0757356d1998e30e2ac93103c5
    DELAY_TiO_VO_2000_Tirr_3200.0_logZ_+0.0_CtoO_0.55_spec.txt: cc4822f44d21f03e054cff67e66ebe7a76edd0620d019967f9bf623ebb79d964
    DELAY_TiO_VO_2000_Tirr_3400.0_logZ_+0.0_CtoO_0.55_spec.txt: 3358c144e4504752146431f653c00b061b77475b0906bb191fbb57d46e342e92
    DELAY_TiO_VO_2000_Tirr_3600.0_logZ_+0.0_CtoO_0.55_spec.txt: 18d6b64e7aad06cb905f463a290ad9d7d2469dc95ec43a63887bac0dbc76a737
    DELAY_TiO_VO_2000_Tirr_700.0_logZ_+0.0_CtoO_0.55_spec.txt: b3226b999dd27f2fd8c203c209820a2bdef53025e7662380abccdd0c5ba41464
    DELAY_TiO_VO_2000_Tirr_800.0_logZ_+0.0_CtoO_0.55_spec.txt: e7123a47cc5eca20e0324b5ddde2fbf31d22f2ebdd46bf29872972fa7588fe55
    DELAY_TiO_VO_2000_Tirr_900.0_logZ_+0.0_CtoO_0.55_spec.txt: 6e586ce65be14438d14cc209bbb4501f5e2b2c220a1efedf4492d3311cf387d5
    DELAY_TiO_VO_2500_Tirr_1000.0_logZ_+0.0_CtoO_0.55_spec.txt: 1c91cdefbb82a97b847d98ddca3d9bd6c8934395eac801b8870bf1db8103c546
    DELAY_TiO_VO_2500_Tirr_1100.0_logZ_+0.0_CtoO_0.55_spec.txt: 251a7069fbc01915edb59196a3e3deae4b30273f3524453e77e259ec6f37db57
    DELAY_TiO_VO_2500_Tirr_1200.0_logZ_+0.0_CtoO_0.55_spec.txt: 8920564c2be9347b9ded4a5435886981f31d7af07ecbc2107b3b90e6019bc9f7
    DELAY_TiO_VO_2500_Tirr_1300.0_logZ_+0.0_CtoO_0.55_spec.txt: e6f415300a0092ad1abc52be8ade356931fb783f8afdbf6351f7dd2677af669d
    DELAY_TiO_VO_2500_Tirr_1400.0_logZ_+0.0_CtoO_0.55_spec.txt: ceff51558bbdcf04bb56ec2c4290be84494059299a85055365d923bbcf269e8d
    DELAY_TiO_VO_2500_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt: 85b217b25257e1da25173d3586e8e8f8616b9a11521f144a920ed4c0a9ea50ab
    DELAY_TiO_VO_2500_Tirr_1600.0_logZ_+0.0_CtoO_0.55_spec.txt: 4c7bc98cc40200da20a76e53e2e07882edeff0f6d2e7a8002a3961a296e1bfaa
    DELAY_TiO_VO_2500_Tirr_1650.0_logZ_+0.0_CtoO_0.55_spec.txt: 9a278d2986a11523d9af3b6d37c25ef91644c3ffd9afb9cad3dbf49c0d77fc8e
    DELAY_TiO_VO_2500_Tirr_1700.0_logZ_+0.0_CtoO_0.55_spec.txt: 1b7e9f12e22184aa935a4376fe88ddedaf0e062a728f8df28cbd5546f68e3665
    DELAY_TiO_VO_2500_Tirr_1750.0_logZ_+0.0_CtoO_0.55_spec.txt: 5f8cdaa1e00a5906547248db7ca1d901bebdf1822a2eaa3e9bb1c84a42e3c90d
    DELAY_TiO_VO_2500_Tirr_1800.0_logZ_+0.0_CtoO_0.55_spec.txt: 456eb913563c7b80b0464834a54490765e02b9928ce12b116da87f44a787cd90
    DELAY_TiO_VO_2500_Tirr_1850.0_logZ_+0.0_CtoO_0.55_spec.txt: d921ff0d1dc91a2c7bc688923c3fa5867b8a3f29b8bf8e28f63e98b4cd69da4b
    DELAY_TiO_VO_2500_Tirr_1900.0_logZ_+0.0_CtoO_0.55_spec.txt: 2f4bef7619d8ebbb929476264cacfa8137901c3c139806bbfeb1524768934663
    DELAY_TiO_VO_2500_Tirr_2000.0_logZ_+0.0_CtoO_0.55_spec.txt: 802316bbbb321042add698feaba09f196c9ba18c8aba5edd93d1f33f7cee3d9f
    DELAY_TiO_VO_2500_Tirr_2100.0_logZ_+0.0_CtoO_0.55_spec.txt: 36b9afe6ad3ae2805e279faa50a44526fe3c348aa2bac00b1fa2b4a6affff946
    DELAY_TiO_VO_2500_Tirr_2200.0_logZ_+0.0_CtoO_0.55_spec.txt: 619a155ee51038c1da9e7a69487a11101eca0e9ede954c630658bb26304f4e50
    DELAY_TiO_VO_2500_Tirr_2300.0_logZ_+0.0_CtoO_0.55_spec.txt: c87ddbd253c05f6733ba545825f78229ed9118f859f8a69f0d4bf43d9977cab3
    DELAY_TiO_VO_2500_Tirr_2400.0_logZ_+0.0_CtoO_0.55_spec.txt: 2ff904479233e3c4d1115a324eef4f83b963437b44d0e611046bbf371639e743
    DELAY_TiO_VO_2500_Tirr_2500.0_logZ_+0.0_CtoO_0.55_spec.txt: 40423ba258dd6eb5ec5baf1b404f72d24cae55bb76852d552dd0fa752150d793
    DELAY_TiO_VO_2500_Tirr_2600.0_logZ_+0.0_CtoO_0.55_spec.txt: f9cf502bd97264bd61554222d56b2e66ed3ade336e85c23efa0c929242d093e7
    DELAY_TiO_VO_2500_Tirr_2700.0_logZ_+0.0_CtoO_0.55_spec.txt: 600c7fc250459afc356fd68dc1c3b5fa176b00479aa8279bb25d42d8b0dc8255
    DELAY_TiO_VO_2500_Tirr_2800.0_logZ_+0.0_CtoO_0.55_spec.txt: dcf98e87491be2a9f0ccdc1d1246a101d09b213828667be24512f1125b7bef8b
    DELAY_TiO_VO_2500_Tirr_2900.0_logZ_+0.0_CtoO_0.55_spec.txt: b8fdbc2d4d75e32d6bbe1dc71e456e875846e5940563d278975cba1e44b59c51
    DELAY_TiO_VO_2500_Tirr_3000.0_logZ_+0.0_CtoO_0.55_spec.txt: bd6c4830587dea7171dce70c868bb674c33c5a0757356d1998e30e2ac93103c5
    DELAY_TiO_VO_2500_Tirr_3200.0_logZ_+0.0_CtoO_0.55_spec.txt: cc4822f44d21f03e054cff67e66ebe7a76edd0620d019967f9bf623ebb79d964
    DELAY_TiO_VO_2500_Tirr_3400.0_logZ_+0.0_CtoO_0.55_spec.txt: 3358c144e4504752146431f653c00b061b77475b0906bb191fbb57d46e342e92
    DELAY_TiO_VO_2500_Tirr_3600.0_logZ_+0.0_CtoO_0.55_spec.txt: 18d6b64e7aad06cb905f463a290ad9d7d2469dc95ec43a63887bac0dbc76a737
    DELAY_TiO_VO_2500_Tirr_700.0_logZ_+0.0_CtoO_0.55_spec.txt: b3226b999dd27f2fd8c203c209820a2bdef53025e7662380abccdd0c5ba41464
    DELAY_TiO_VO_2500_Tirr_800.0_logZ_+0.0_CtoO_0.55_spec.txt: e7123a47cc5eca20e0324b5ddde2fbf31d22f2ebdd46bf29872972fa7588fe55
    DELAY_TiO_VO_2500_Tirr_900.0_logZ_+0.0_CtoO_0.55_spec.txt: 6e586ce65be14438d14cc209bbb4501f5e2b2c220a1efedf4492d3311cf387d5
    DELAY_TiO_VO_3000_Tirr_1000.0_logZ_+0.0_CtoO_0.55_spec.txt: 1c91cdefbb82a97b847d98ddca3d9bd6c8934395eac801b8870bf1db8103c546
    DELAY_TiO_VO_3000_Tirr_1100.0_logZ_+0.0_CtoO_0.55_spec.txt: 251a7069fbc01915edb59196a3e3deae4b30273f3524453e77e259ec6f37db57
    DELAY_TiO_VO_3000_Tirr_1200.0_logZ_+0.0_CtoO_0.55_spec.txt: 8920564c2be9347b9ded4a5435886981f31d7af07ecbc2107b3b90e6019bc9f7
    DELAY_TiO_VO_3000_Tirr_1300.0_logZ_+0.0_CtoO_0.55_spec.txt: e6f415300a0092ad1abc52be8ade356931fb783f8afdbf6351f7dd2677af669d
    DELAY_TiO_VO_3000_Tirr_1400.0_logZ_+0.0_CtoO_0.55_spec.txt: ceff51558bbdcf04bb56ec2c4290be84494059299a85055365d923bbcf269e8d
    DELAY_TiO_VO_3000_Tirr_1500.0_logZ_+0.0_CtoO_0.55_spec.txt: 85b217b25257e1da25173d3586e8e8f8616b9a11521f144a920ed4c0a9ea50ab
    DELAY_TiO_VO_3000_Tirr_1600.0_logZ_+0.0_CtoO_0.55_spec.txt: 4c7bc98cc40200da20a76e53e2e07882edeff0f6d2e7a8002a3961a296e1bfaa
    DELAY_TiO_VO_3000_Tirr_1650.0_logZ_+0.0_CtoO_0.55_spec.txt: 9a278d2986a11523d9af3b6d37c25ef91644c3ffd9afb9cad3dbf49c0d77fc8e
    DELAY_TiO_VO_3000_Tirr_1700.0_logZ_+0.0_CtoO_0.55_spec.txt: 1b7e9f12e22184aa935a4376fe88ddedaf0e062a728f8df28cbd5546f68e3665
    DELAY_TiO_VO_3000_Tirr_1750.0_logZ_+0.0_CtoO_0.55_spec.txt: 5f8cdaa1e00a5906547248db7ca1d901bebdf1822a2eaa3e9bb1c84a42e3c90d
    DELAY_TiO_VO_3000_Tirr_1800.0_logZ_+0.0_CtoO_0.55_spec.txt: 456eb913563c7b80b0464834a54490765e02b9928ce12b116da87f44a787cd90
    DELAY_TiO_VO_3000_Tirr_1850.0_logZ_+0.0_CtoO_0.55_spec.txt: d921ff0d1dc91a2c7bc688923c3fa5867b8a3f29b8bf8e28f63e98b4cd69da4b
    DELAY_TiO_VO_3000_Tirr_1900.0_logZ_+0.0_CtoO_0.55_spec.txt: 2f4bef7619d8ebbb929476264cacfa8137901c3c139806bbfeb1524768934663
    DELAY_TiO_VO_3000_Tirr_2000.0_logZ_+0.0_CtoO_0.55_spec.txt: 802316bbbb321042add698feaba09f196c9ba18c8aba5edd93d1f33f7cee3d9f
    DELAY_TiO_VO_3000_Tirr_2100.0_logZ_+0.0_CtoO_0.55_spec.txt: 36b9afe6ad3ae2805e279faa50a44526fe3c348aa2bac00b1fa2b4a6affff946
    DELAY_TiO_VO_3000_Tirr_2200.0_logZ_+0.0_CtoO_0.55_spec.txt: 619a155ee51038c1da9e7a69487a11101eca0e9ede954c630658bb26304f4e50
    DELAY_TiO_VO_3000_Tirr_2300.0_logZ_+0.0_CtoO_0.55_spec.txt: c87ddbd253c05f6733ba545825f78229ed9118f859f8a69f0d4bf43d9977cab3
    DELAY_TiO_VO_3000_Tirr_2400.0_logZ_+0.0_CtoO_0.55_spec.txt: 2ff904479233e3c4d1115a324eef4f83b963437b44d0e611046bbf371639e743
    DELAY_TiO_VO_3000_Tirr_2500.0_logZ_+0.0_CtoO_0.55_spec.txt: 40423ba258dd6eb5ec5baf1b404f72d24cae55bb76852d552dd0fa752150d793
    DELAY_TiO_VO_3000_Tirr_2600.0_logZ_+0.0_CtoO_0.55_spec.txt: e62619ba485964b8a3a3f1ca79f853353564091c72bbe34615827de34f6b6077
    DELAY_TiO_VO_3000_Tirr_2700.0_logZ_+0.0_CtoO_0.55_spec.txt: 2786858977e0f1e1f5076d43dc3780164cd2daea8151ffb3a346038557adc7e5
    DELAY_TiO_VO_3000_Tirr_2800.0_logZ_+0.0_CtoO_0.55_spec.txt: 410eb60df7a43c0f06ee879f1428467df25c2b7b978cdbc8a00a741d653d3c92
    DELAY_TiO_VO_3000_Tirr_2900.0_logZ_+0.0_CtoO_0.55_spec.txt: bfbb38f25732bcae2c7ee1e5a2b5f77b125f08a29e5a0a9736dc68b63587040f
    DELAY_TiO_VO_3000_Tirr_3000.0_logZ_+0.0_CtoO_0.55_spec.txt: ec42e2e38702e93ad6c193b95304bb8538a1540c7e396bc1fd90c33c37f931f9
    DELAY_TiO_VO_3000_Tirr_3200.0_logZ_+0.0_CtoO_0.55_spec.txt: cc4822f44d21f03e054cff67e66ebe7a76edd0620d019967f9bf623ebb79d964
    DELAY_TiO_VO_3000_Tirr_3400.0_logZ_+0.0_CtoO_0.55_spec.txt: 3358c144e4504752146431f653c00b061b77475b0906bb191fbb57d46e342e92
    DELAY_TiO_VO_3000_Tirr_3600.0_logZ_+0.0_CtoO_0.55_spec.txt: 18d6b64e7aad06cb905f463a290ad9d7d2469dc95ec43a63887bac0dbc76a737
    DELAY_TiO_VO_3000_Tirr_700.0_logZ_+0.0_CtoO_0.55_spec.txt: b3226b999dd27f2fd8c203c209820a2bdef53025e7662380abccdd0c5ba41464
    DELAY_TiO_VO_3000_Tirr_800.0_logZ_+0.0_CtoO_0.55_spec.txt: e7123a47cc5eca20e0324b5ddde2fbf31d22f2ebdd46bf29872972fa7588fe55
    DELAY_TiO_VO_3000_Tirr_900.0_logZ_+0.0_CtoO_0.55_spec.txt: 6e586ce65be14438d14cc209bbb4501f5e2b2c220a1efedf4492d3311cf387d5
- directory: photometry/hat-p-7/short
  url: https://raw.githubusercontent.com/huhell/AnalysisTelescopeData/badd459ae15072bd7383eee91986816c0118fc17/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kplr010666592-2009131110544_slc.fits: b648bf31893ab3eca26260d6c3077ac0e650b712823ae1134381d356fdf64cba
    kplr010666592-2009259162342_slc.fits: b47e587ec70e5afde75ad5cff6a934ff2cda7e3a1927907d06ea3d7b087cf364
    kplr010666592-2009350160919_slc.fits: b915b1b02feff1601163814c9f14914214667484f89d1bab69ee96f41fb15f9e
    kplr010666592-2010140023957_slc.fits: 9d6c3ccb997fabbab9dddbcb1b75bb4880a26d1acb2af727d9ccced2010c9d16
    kplr010666592-2010203174610_slc.fits: dfcdf85f78d853fe0add6fac5677e10666d10e17c8eb5257d006416a1bfe7dfc
    kplr010666592-2011024051157_slc.fits: 5587f2709405fead9727c82a69c0a7c3cb637b763773ca796503131d479b345a
    kplr010666592-2011073133259_slc.fits: 4934436104d140214b25a85a237479a2745a365a645f6f725e03116b16012391
    kplr010666592-2012032013838_slc.fits: d601b0af391c712667c1189cf755c8b71496cde314279b4670bc279dfef99f5c
    kplr010666592-2012060035710_slc.fits: bec91fa532bda3921ee2cef1269a901b5bc63571e2cb28721a8094b229fac574
    kplr010666592-2012088054726_slc.fits: a791d3f6826f2a1663072a611a091257bbb0fd66df90b9fa7303a482c642a703
    kplr010666592-2012179063303_slc.fits: 124ecaf522f99ea4b07b3ada9faa47107d9181859fa3e91f4e3867b0c37ac422
    kplr010666592-2013017113907_slc.fits: 542eb2d1bb008a4a1c41f6d065472bc829ed87e792a9d59d777ee3350843299d
    kplr010666592-2013121191144_slc.fits: 11531aa6c6533d5ce3d7ed0aeeef617f9fa7992b44ce6d286b18637270fa66b7
    kplr010666592-2013131215648_slc.fits: 5aa613512846d3ad69e816fc82cd92852950fb1a4acd46fc9cd01a496c0f3364
- directory: photometry/hat-p-7/long
  url: https://raw.githubusercontent.com/jdowzell/Thesis/0b16ddc6a2589c3332f0d6ca0e4647b1b8552f4e/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kplr010666592-2009131105131_llc.fits: 76fd5040e34fdb191927d8cd0a5c03ca1f621a12cc43111047df66acba6472f9
- directory: photometry/hat-p-7/tess
  url: https://raw.githubusercontent.com/Aoligei43211/lightcurves_analysis/0889f50a3a008fe3cd71ad48bad3173c704e197e/data/HATP7b/3_tess2021175071901-s0040-0000000424865156-0211-s_lc/3_tess2021175071901-s0040-0000000424865156-0211-s_lc.fits
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2021175071901-s0040-0000000424865156-0211-s_lc.fits: cf0bccc029dffa927cf5e0db264f94f7b632232651020141ad433c91bba79656
- directory: photometry/hat-p-7/tess
  url: https://raw.githubusercontent.com/Aoligei43211/lightcurves_analysis/0889f50a3a008fe3cd71ad48bad3173c704e197e/data/HATP7b/4_tess2021204101404-s0041-0000000424865156-0212-s_lc/4_tess2021204101404-s0041-0000000424865156-0212-s_lc.fits
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2021204101404-s0041-0000000424865156-0212-s_lc.fits: 940a6ced901f943583c2ed8306697f425962d0ec40b2cb7ee5f4ff04c2a613f9
- directory: photometry/tres-2
  url: https://raw.githubusercontent.com/ivanvillegas7/Simulation-detection-and-characterization-of-exoplanet-transits-with-Kepler-space-mission/5b74732bc54f15798fb408752daacaae652c76df/TrES2b/Long/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    LongQ0.tbl: 6534a1da19c613ef8b1beaa2ec462acc6c884ec091dce0c36351175887da50ff
    LongQ1.tbl: 24aed60c148047b26588f25c8647ad92cc3530cab83651783e246ae23a1542f9
    LongQ10.tbl: 312274ac5fa29bc45426ca42e005018305b4513073bf265cb8a65bd4a5979388
    LongQ11.tbl: d6a97281b1781bbb760424af44abcd7bfafc3ed66373b495b7a6cd3218340d71
    LongQ13.tbl: 0c235a09d1c241624726ad0aa5f49948b1d580d973a44c27a4dc4ca4a5476159
    LongQ14.tbl: 72ee96de0a1bedd15a840a13c1bfa312a351781834d43cb9c7453ac0b7c6229e
    LongQ15.tbl: 76a140e34a3f64ce7d42157f47023b4c307cfb8bed423437ffa29503faee2317
    LongQ17.tbl: 81be8a312f2f27e6914c7656211d6f261a18f47512239c7541ab1c31a688a355
    LongQ2.tbl: c0834f0f63a67d96aa84329e5bb11699fa9663b8b7b384a6a1180046ee0175ac
    LongQ3.tbl: 14c49550cd6b49097afb7e5093e0240e74a7ec935720c9bfab5e889b0369d2e0
    LongQ4.tbl: f88c2e3f5ac95d7964f115195911394d229766d2d693b7f37990beb6852e096a
    LongQ5.tbl: f45dde86973a89eda7bd5923d8bf1e072e2005424df8aee82bda39914c8b0a55
    LongQ6.tbl: c58a0a34ab45673a9a099ca52fabc5e3a0413146b88b4c13cbda5c699e0ff931
    LongQ7.tbl: bcb33c82f08cc28d7946c51c5e5337f6d240c085d8de703e338789527de38213
    LongQ9.tbl: 3e6a583581a95b0f3704297cd98968750d97a9cbf962a40201ae826218a238d2
- directory: photometry/kepler-41
  url: https://raw.githubusercontent.com/PeterYousefi/Falsifier/687fdd72a83487f1e6f155b8c461fcd53a80a522/data/golden/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kic_9410930_q3_long.fits: de00f70653649f4dc88f5a4fa0360a9e587b43e779cd4f39b010173664ed2a94
- directory: photometry/kic7272437
  url: https://raw.githubusercontent.com/PeterYousefi/Falsifier/687fdd72a83487f1e6f155b8c461fcd53a80a522/data/golden/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kic_7272437_q1q8_long.fits: defb49bdd96157f8fe0a1f482203f90a6b0ade6ee2b95e25357ef754a9be311d
- directory: photometry/kic1430163
  url: https://raw.githubusercontent.com/dfm/celerite/11d42b67ad97e175c98b31e2d66eee1ff49c10ac/paper/figures/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kplr001430163-2010355172524_llc.fits: 3e6b6887891db86902e609d57d9af346fbea50889788cb42f85c05b0c0f530c9
    kplr001430163-2013011073258_llc.fits: 366a11203a6fc70ba27769c515475db1b35b884408e3004f660aff59805e178b
- directory: photometry/kepler-11
  url: https://raw.githubusercontent.com/jasonfrowe/Kepler/b756b781e93ccd56891912c1fd67cbbcc6179cac/example/FITS/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kplr006541920-2009166043257_llc.fits.gz: 36d97af226faa9c4860558c32a2040b1783742249bcad3eeb69f11e6aecc1dba
    kplr006541920-2009259160929_llc.fits.gz: 5ac5db03bebcc9953e7708bc87eb7da83391521bb774f1cc5b2dd3ff8b829a43
    kplr006541920-2009350155506_llc.fits.gz: 1c933c3b19bd83cbcdef268906fe669cf2a74427bf2a050b37b4567112e153a2
    kplr006541920-2010078095331_llc.fits.gz: 93b39909bccb0b7cd71e10a25b88c3e726d31a9c430e6901c18736441674db6b
    kplr006541920-2010174085026_llc.fits.gz: d58e0dcda29020dcfbdcb19c6c278856f59c44607d2666cd17b938a6e0c567c4
    kplr006541920-2010265121752_llc.fits.gz: 4c596c0d7dc3ce5fa0ce1588699c95b70c08c4234eb6d3d86e6dc3387f9c9102
    kplr006541920-2010355172524_llc.fits.gz: 614b9fc1345a93055311774cfae757175b5c4a54f08a1ddced78b3bdff1a27cb
    kplr006541920-2011073133259_llc.fits.gz: 8297eb4a36e763a667788249c4e8c7805524f419d3381db559e5c3693e180e83
    kplr006541920-2011177032512_llc.fits.gz: 0ec647203a9672b4b932b301b535addc319815a631a4ab9ef764cdb80a97d463
    kplr006541920-2011271113734_llc.fits.gz: 606de01b3a9207d59e566f8f17e44bf70826f6148482a8d2e82857c049ad6ac8
    kplr006541920-2012004120508_llc.fits.gz: 59cdb42fe998a3e5fa8a3ad567f8b91c51f0934f475664b26a78e6cbfec556ba
    kplr006541920-2012088054726_llc.fits.gz: 26b2469712b2453fd9bd33dbd90a2af0c77f85fa049a324958a434fbf40baff4
    kplr006541920-2012179063303_llc.fits.gz: af5016997280de9210fec37796a1aac65515518ba8d537345756ef260b82b20b
    kplr006541920-2012277125453_llc.fits.gz: 4a4712899fa951d34b37534519a2c57b734ad2d6a70d222761aa2ff2c4ac40ad
    kplr006541920-2013011073258_llc.fits.gz: 80cb9339bc786101e49a6f0a7d9806d06e27cfb3790b085cfbce6b5c5ad96d93
    kplr006541920-2013098041711_llc.fits.gz: da4f0f6c8fbb066cfa622b795329177eb6518eb69d48a0ac18abd69e626b1cf7
    kplr006541920-2013131215648_llc.fits.gz: 15dc4233b3cacdb8cdacd2c16b04b0d3a773a7087e1c407c90a83173eaea6097
- directory: photometry/cbv
  url: https://raw.githubusercontent.com/mercury0100/hot/f882439f3019b010b290973d14823670030f8bef/Kepler/data/kplr_cbv/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    kplr2009131105131-q00-d25_lcbv.fits: 1ef719df796066b0f8067882d751eb0b161cdba64d74e249d31895fb1f339cf0
- directory: photometry/wasp-18
  url: https://raw.githubusercontent.com/PlanetHuntingInPython/PlanetHuntingStudents/2432d32fe679e3e38bd0d9575a495fd24cb4036f/Data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    TIC100100827.dat: 2d6ef7746e94e7def3ea32cf070770ff3f6d50e8dee0f66b34dbb7a05d4a1c80
- directory: light_curves/wasp-4/tess
  url: https://raw.githubusercontent.com/hpparvi/PyTransit/beb11f50a982ca62fc6d4a9fa262d59ecb6c4555/notebooks/tess_examples/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2018234235059-s0002-0000000402026209-0121-s_lc.fits: d9f1fa88f015206b9718526ccc12d3447fcdbe11c3fff803d0f84dc5d7c3b500
- directory: light_curves/wasp-19/tess
  url: https://raw.githubusercontent.com/Biswajit1999/wasp-19b-exoplanet-report/2c285feaa6dceee9465ba5267a14c6f1a8602092/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2019058134432-s0009-0000000035516889-0139-s_lc.fits: 70a40881930e7b374632a7afabb34ba2b18ff81841f6a622f03cf1d0268a06c0
    tess2023043185947-s0062-0000000035516889-0254-s_lc.fits: c96bb25dadab40209390793713ad8ca6a579a0b224b06b9889f689cce555599a
    tess2023069172124-s0063-0000000035516889-0255-s_lc.fits: 8d61f6d1c3bc90f061ae4ce37ce9509ed52f4836022576ef6581510061a5601f
- directory: light_curves/wasp-39/tess
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/WASP-39/mastDownload/TESS/tess2022112184951-s0051-0000000181949561-0223-s/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2022112184951-s0051-0000000181949561-0223-s_lc.fits: 7ed7d199567663376a4b38f3277c52bb10a69a3a9043c5ef75d8bac317a277b0
- directory: light_curves/wasp-43/tess
  url: https://raw.githubusercontent.com/Biswajit1999/wasp-43b-exoplanet-report/d75fb6b8758f47734078513e7e6c9965746cc368/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2019058134432-s0009-0000000036734222-0139-s_lc.fits: 24e025d8efb700db1b83981d7d40d5145b116f06f3b387822e2f4af1fe136374
- directory: light_curves/wasp-80/tess
  url: https://raw.githubusercontent.com/Biswajit1999/wasp-80b-exoplanet-report/a80c98096490d5227934aa3613b2353486e5289f/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2022190063128-s0054-0000000243921117-0227-s_lc.fits: cc6a01fbc5090a11aa09d7c9c785152405dea520d6008460242ad2c2448964c8
- directory: light_curves/wasp-126/tess
  url: https://raw.githubusercontent.com/jdowzell/Thesis/1fe94cddf751ddb7b18e4c71b1030f14b34b75d8/mastDownload/TESS/tess2018206045859-s0001-0000000025155310-0120-s/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2018206045859-s0001-0000000025155310-0120-s_lc.fits: dad66ff02570498a262d314267b0bffabc57d9fdcb83316d7ac416e77bcfcb73
- directory: light_curves/kelt-1/tess
  url: https://raw.githubusercontent.com/hpparvi/2023_KELT-1b/3b940bbd7422339a42683c8535fa3bb2d74c2e19/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2019279210107-s0017-0000000432549364-0161-s_lc.fits: 958ab21e06d56977b942db16c95898b7231434a54aa6fe13b4fa6832d71161d2
    tess2022273165103-s0057-0000000432549364-0245-s_lc.fits: ec56eda2d77c0f1dffda27d9a2f0fce75fa5585e55fa838a959e5e0190a3b6da
- directory: light_curves/hat-p-2/tess
  url: https://raw.githubusercontent.com/zdebeurs/TESSTransitFit/6c5fd26a0b6eee8cd7400cfa7c27770af199327f/data/mastDownload/TESS/tess2020106103520-s0024-0000000039903405-0180-s/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2020106103520-s0024-0000000039903405-0180-s_lc.fits: f626fda492cc38ac81f3e4bf5f0f7071fe444b6242f59a4fb16af40e7d07a550
- directory: light_curves/hat-p-2/tess
  url: https://raw.githubusercontent.com/zdebeurs/TESSTransitFit/6c5fd26a0b6eee8cd7400cfa7c27770af199327f/data/mastDownload/TESS/tess2020133194932-s0025-0000000039903405-0182-s/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2020133194932-s0025-0000000039903405-0182-s_lc.fits: 9beb4fe7a7e9d44a66ec538edf33dafd7233f856aabce5a9f188ec13cf16bede
- directory: light_curves/hats-14/tess
  url: https://raw.githubusercontent.com/DraagDunk/Exoplanet_Project/ce5e9a27b1a3fb15a6a158473909ddc5f4723cec/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2018206045859-s0001-0000000029344935-111-s_llc.fits: 12dfaa92ae2cb31f1dd0b9e103417a680c9911025b391c05420fb7bfd57c2ced
- directory: light_curves/hip-65a/tess
  url: https://raw.githubusercontent.com/DraagDunk/Exoplanet_Project/ce5e9a27b1a3fb15a6a158473909ddc5f4723cec/data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2018234235059-s0002-0000000201248411-0121-s_lc.fits: 7b300c883e2e7a3bd9e998407958b83229d6ef5b26178f38ec8825a2253cc90e
- directory: light_curves/hd-189733/tess
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/HD_189733_b/mastDownload/TESS/tess2021204101404-s0041-0000000256364928-0212-s/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2021204101404-s0041-0000000256364928-0212-s_lc.fits: 442c1d97c549019f46b98026a6b74cd380112722e3e230e79203559f67cc326b
- directory: light_curves/hd-189733/tess
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/HD_189733_b/mastDownload/TESS/tess2022190063128-s0054-0000000256364928-0227-s/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    tess2022190063128-s0054-0000000256364928-0227-s_lc.fits: f79c0bf373c49af85a9fe1b83512eedb32a31c0fd5a178102dc4780ac2f9df69
- directory: light_curves/hd-202772a/tess
  url: https://raw.githubusercontent.com/oah28/tess_batman/56a6d01f513b7282d4d5eda3cc56ff12ca5e83ef/sampleData/sample_Sector0/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    HD_202772_A_b.fits: 6b6422f6ea6b47011f4ae359c49550750cbaf9a5c1cd3f5b67bf9616244a373c
- directory: light_curves/hd-1397/tess
  url: https://raw.githubusercontent.com/oah28/tess_batman/56a6d01f513b7282d4d5eda3cc56ff12ca5e83ef/sampleData/sample_Sector0/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    HD_1397_b.fits: 1a0f081f032e13c57ac1c7b36f1c27d30e5c6736f95f692d8291860e832692e8
- directory: light_curves/kelt-20/tess
  url: https://raw.githubusercontent.com/Jayshil/kelt-20-tess/93d7d748d67d28719532b451eb947e1e1d1f889c/Data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    KELT-20_sector_TESS14.dat: 221520ce68d0926d320fb51c73afdb5d33636290230380c23d9d8f56ca63e290
    KELT-20_sector_TESS40.dat: c17c3eb1e52bf52580d6113f2e4c9c050d3b5813ddbd430bbd00e79e10275b63
    KELT-20_sector_TESS41.dat: 15ed4e154b493547e08e1996f6a2dfc7d03ba30ed21dce575d286845eac11fa1
- directory: light_curves/wasp-189/tess
  url: https://raw.githubusercontent.com/Jayshil/w189Figs/02037a97b11308565fcc3b619418ac6a70b0a9fb/Data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    TESS51.dat: 27a799dc023132af2eea0c96f3556d14df6759878c26465a3155e4537284d324
- directory: light_curves/wasp-18/tess
  url: https://raw.githubusercontent.com/Jayshil/juliet-examples/27329060ee67bf29678f115763385aa1c7998ef0/Data/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    WASP-18_TESS29.dat: 16be81e3a120e4eff996464780da52b29b3d67967ac65ef974b0b3a3abdfd8cf
    WASP-18_TESS30.dat: a213dd2ebf86cbb68708b1cc22195c8a0c23914e12d4d3ee37b3479c37cc1b8c
    WASP-18_TESS69.dat: 36f47d169393bf89279b16d01d95af20465dc866d6bebae6299d4fd71b3722b5
- directory: light_curves/wasp-19/other_pipelines
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/WASP-19/mastDownload/HLSP/hlsp_gsfc-eleanor-lite_tess_ffi_s0009-0000000035516889_tess_v1.0_lc/{file}
  licence: MAST high-level science product
  credit: QLP, TESS-SPOC and GSFC-ELEANOR-LITE teams; MAST
  files:
    hlsp_gsfc-eleanor-lite_tess_ffi_s0009-0000000035516889_tess_v1.0_lc.fits: bad8d4f3844ec5ffda34021fec12fd4c207c7cc6889380f5a024c4f5b8c8bca9
- directory: light_curves/wasp-19/other_pipelines
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/WASP-19/mastDownload/HLSP/hlsp_qlp_tess_ffi_s0009-0000000035516889_tess_v01_llc/{file}
  licence: MAST high-level science product
  credit: QLP, TESS-SPOC and GSFC-ELEANOR-LITE teams; MAST
  files:
    hlsp_qlp_tess_ffi_s0009-0000000035516889_tess_v01_llc.fits: eae1f84bfa59b359e34c30f20fec37372228707219bc93a4aa3f16a97f3cd0dd
- directory: light_curves/wasp-19/other_pipelines
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/WASP-19/mastDownload/HLSP/hlsp_tess-spoc_tess_phot_0000000035516889-s0009_tess_v1_tp/{file}
  licence: MAST high-level science product
  credit: QLP, TESS-SPOC and GSFC-ELEANOR-LITE teams; MAST
  files:
    hlsp_tess-spoc_tess_phot_0000000035516889-s0009_tess_v1_lc.fits: 6c69aae94e37df946db045db80fafb93cfef3e459a2e1ecc66abcf2ceafadb54
- directory: light_curves/hd-189733/other_pipelines
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/HD_189733_b/mastDownload/HLSP/hlsp_cdips_tess_ffi_gaiatwo0001827242816201846144-s0041-cam1-ccd3_tess_v01_llc/{file}
  licence: MAST high-level science product
  credit: CDIPS (Bouma & Hartman); MAST
  files:
    hlsp_cdips_tess_ffi_gaiatwo0001827242816201846144-s0041-cam1-ccd3_tess_v01_llc.fits: 6fcbe6248d3f2211648f67e8caeee24a0bee2c9d261b30825202d99c9c306daf
- directory: light_curves/toi-519
  url: https://raw.githubusercontent.com/TeHanHunter/TESS_Gaia_Light_Curve/c3b8c52dc80f121be24a0410649680a1e217fe44/tutorial/TIC%20218795833/lc/{file}
  licence: MIT
  credit: TGLC (Han & Brandt)
  files:
    hlsp_tglc_tess_ffi_gaiaid-5707485527450614656-s0034-cam2-ccd3_tess_v2_llc.fits: aef81e16fe73efd6b346aec70bb9465ad9ff47bd2b5686826837d40e3659a3ba
- directory: light_curves/k2-3
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/K2-3/mastDownload/K2/ktwo201367065-c01_lc/{file}
  licence: NASA mission data
  credit: Kepler and TESS missions; MAST
  files:
    ktwo201367065-c01_llc.fits: b5541b1df0c4f55ba1c2e5265a6083ea3d4cba83f28a764459555146e6895392
- directory: light_curves/k2-3
  url: https://raw.githubusercontent.com/prajwal309/TESSLightCurve/14830e23d9e3507b4ef25f44c03ebee4ee9671d3/data/K2-3/mastDownload/HLSP/hlsp_k2sff_k2_lightcurve_201367065-c01_kepler_v1_llc/{file}
  licence: MAST high-level science product
  credit: K2SFF (Vanderburg & Johnson); MAST
  files:
    hlsp_k2sff_k2_lightcurve_201367065-c01_kepler_v1_llc.fits: aa7ca435b69e16820fd5f9c792735274168426d65242cec09eba7d1ae815b03d
- directory: light_curves/kelt-20/cheops
  url: https://raw.githubusercontent.com/titans-ge/CONAN/1b52beda4e99fbf602492e5cb498aa29b9e72d01/Notebooks/KELT-20/data/{file}
  licence: MIT
  credit: CHEOPS mission; Singh et al. 2024
  files:
    KELT-20_014101.dat: 14e61ebe08c7c0724749fbb2e5ef59dad57839039bf8a410c72199a576ac0547
    KELT-20_014102.dat: f07c04cf18070f2939b1d17ffff18f293ad1ba003d0ffa5594bf68d965506d83
    KELT-20_014103.dat: 1a877b042b13e0d7178692150e2b1a356bb9824160a877c08aeb97e4df634593
    KELT-20_014104.dat: 44549ec611e04a5168c9e159d2aaa15a7d6038cb87c4cfce3291e0e816c629e6
- directory: light_curves/kelt-20/cheops_fits
  url: https://raw.githubusercontent.com/Jayshil/thesis-figures/7554ac926634e69f55e16ad27b93a8ed9404d928/Ch3/Fig33/{file}
  licence: CC0-1.0
  credit: CHEOPS mission
  files:
    CH_PR110047_TG000401_TU2021-07-11T04-05-52_SCI_COR_Lightcurve-DEFAULT_V0300.fits: 6fe8cadc106d6b0d47f2cacb3f9e10a5c8d69ac7529939f5f7043974007a90f4
- directory: light_curves/kelt-1/spitzer
  url: https://raw.githubusercontent.com/hpparvi/cheops_kelt_1/94320148525e3175a7d4ef0f10e0dc69846dab4d/data/spitzer/{file}
  licence: none stated
  credit: Spitzer mission; Beatty et al. 2014
  files:
    KELT1_2012_45um_SptzLC.csv: 546b5d96ab987840d0e49d724e5b951d33a9de2fe331d861fcf30925183d00af
- directory: light_curves/wasp-43/miri
  url: https://raw.githubusercontent.com/Jayshil/thesis-figures/7554ac926634e69f55e16ad27b93a8ed9404d928/Ch3/Fig34/1_Light_Curves/{file}
  licence: CC0-1.0
  credit: JWST ERS programme; Bell et al. 2024
  files:
    sparta.h5: 216c82d32b044d396d13b47899b1ee46d0e63670ee593424cee037dba86979eb
